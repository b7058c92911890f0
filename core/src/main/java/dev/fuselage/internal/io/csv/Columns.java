package dev.fuselage.internal.io.csv;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.io.Excerpts;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;

/** The columns of a table, found by name. */
public record Columns(
    String source, long headerLine, TextSettings settings, List<Column> all, long rowCount) {

  public List<String> names() {
    return all.stream().map(Column::name).toList();
  }

  /**
   * The columns of exactly that name, or else those that differ only in case, spacing and a leading
   * #.
   */
  public List<Column> named(String name) {
    List<Column> exact = all.stream().filter(column -> column.name().equals(name)).toList();
    String key = key(name);
    return exact.isEmpty() ? all.stream().filter(c -> key(c.name()).equals(key)).toList() : exact;
  }

  public ArrayHandle numbers(String name) {
    List<Column> found = named(name);
    if (found.isEmpty()) {
      String advice =
          names().stream().anyMatch(Advice::isMisdecoded)
              ? Advice.encoding(settings)
              : "; if those are not the names, set header_line, skiprows or delimiter";
      throw new NoSuchElementException(
          "%s has no column %s: its header, at line %d, has %s%s"
              .formatted(source, Excerpts.quote(name), headerLine, Excerpts.list(names()), advice));
    }
    if (found.size() > 1) {
      throw new FileFormatException(
          source,
          "%d columns at line %d are named %s; rename them, or use loadtxt with usecols"
              .formatted(found.size(), headerLine, Excerpts.quote(name)));
    }
    return switch (found.getFirst()) {
      case Column.Numbers numbers -> numbers.values();
      case Column.Unreadable text -> throw new FileFormatException(source, text.problem());
    };
  }

  private static String key(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC)
        .toLowerCase(Locale.ROOT)
        .replaceFirst("^#", "")
        .replaceAll("[\\s\\h_]+", " ")
        .strip();
  }
}
