package dev.fuselage.internal.io.table;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;

/**
 * The columns of a table, found by name.
 *
 * @param source what messages call the table
 */
public record Columns(String source, List<Column> all, long rowCount, Wording wording) {

  /**
   * What a format adds to the messages about names.
   *
   * @param header where the names stand
   * @param ifAbsent the advice for a name that no column has
   * @param ifRepeated the advice for one that several have
   */
  public record Wording(String header, String ifAbsent, String ifRepeated) {
    public static final Wording PLAIN = new Wording("it", "", "");
  }

  public List<String> names() {
    return all.stream().map(Column::name).toList();
  }

  /**
   * The column of that name, or else the one that differs in case, spacing and a leading # or
   * apostrophe.
   */
  public Column named(String name) {
    List<Column> found = all.stream().filter(column -> column.name().equals(name)).toList();
    if (found.isEmpty()) {
      String key = key(name);
      found = all.stream().filter(column -> key(column.name()).equals(key)).toList();
    }
    if (found.isEmpty()) {
      throw new NoSuchElementException(
          "%s has no column %s: %s has %s%s"
              .formatted(
                  source,
                  Excerpts.quote(name),
                  wording.header(),
                  Excerpts.list(names()),
                  wording.ifAbsent()));
    }
    if (found.size() > 1) {
      throw new FileFormatException(
          source,
          "%s has %d columns named %s%s"
              .formatted(
                  wording.header(), found.size(), Excerpts.quote(name), wording.ifRepeated()));
    }
    return found.getFirst();
  }

  /** These columns and one more, which replaces the first that has exactly its name. */
  public Columns with(Column column) {
    List<Column> changed = new ArrayList<>(all);
    int at = names().indexOf(column.name());
    if (at < 0) {
      changed.add(column);
    } else {
      changed.set(at, column);
    }
    return new Columns(source, changed, rowCount, wording);
  }

  private static String key(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC)
        .toLowerCase(Locale.ROOT)
        .replaceFirst("^[#']", "")
        .replaceAll("[\\s\\h_]+", " ")
        .strip();
  }
}
