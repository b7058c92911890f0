package dev.fuselage.io;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.table.RowList;
import dev.fuselage.internal.io.table.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of text, as strings and as codes with labels. The labels are sorted, so codes compare as
 * their strings do. It never changes.
 *
 * {@snippet :
 * TextColumn birds = TextColumn.of(Arrays.asList("wren", "owl", null, "wren"));
 * assert birds.labels().equals(List.of("owl", "wren"));
 * assert birds.codes().format().equals("[ 1  0 -1  1]");
 * assert birds.strings().get(1).equals("owl");
 * }
 */
public final class TextColumn {
  private final Texts texts;

  TextColumn(Texts texts) {
    this.texts = texts;
  }

  /** A copy of the strings, where null is a gap. */
  public static TextColumn of(List<? extends @Nullable String> strings) {
    return new TextColumn(Texts.of(strings));
  }

  /**
   * The strings at these positions of a list, where -1 or a null string is a gap. The list may have
   * any order, repeats and unused items, so the column's own codes and labels may differ.
   *
   * @param codes a 1-d array of integers
   */
  public static TextColumn ofCodes(NdArray codes, List<? extends @Nullable String> labels) {
    long[] given = ColumnValues.integers("codes", codes);
    int[] checked = new int[given.length];
    for (int row = 0; row < given.length; row++) {
      if (given[row] < Texts.GAP || given[row] >= labels.size()) {
        throw new IllegalArgumentException(
            "the code in row %d is %d, but there are %d labels"
                .formatted(row, given[row], labels.size()));
      }
      checked[row] = (int) given[row];
    }
    return new TextColumn(Texts.of(checked, labels));
  }

  /** Each row's string, or null for a gap. */
  public List<@Nullable String> strings() {
    return new RowList<@Nullable String>(texts.size(), texts::get);
  }

  /** Each row's position in {@link #labels}, or -1 for a gap, in a new int32 array. */
  public NdArray codes() {
    return Nd.wrap(texts.codes()).copy();
  }

  /** The strings that occur, each once, in the order of {@link String#compareTo}. */
  public List<String> labels() {
    return texts.labels();
  }

  Texts texts() {
    return texts;
  }

  @Override
  public String toString() {
    return "TextColumn(" + texts.size() + " rows, labels " + Excerpts.list(labels()) + ")";
  }
}
