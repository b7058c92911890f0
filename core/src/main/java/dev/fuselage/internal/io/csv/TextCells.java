package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.io.table.Texts;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cells of one column, as codes into its strings in the order in which they first appear. */
final class TextCells {
  /** Past so many strings, a column in which most are new is not worth searching for repeats. */
  private static final int MANY = 1 << 16;

  /** Roughly, for a string as a key of the map. */
  private static final int BYTES_PER_ENTRY = 96;

  private final int column;
  private final int[] codes;
  private final List<String> strings = new PackedStrings();
  private final Values firstLines = new Values(ScalarType.I64);
  private @Nullable Map<String, Integer> known = new HashMap<>();
  private @Nullable String previous;
  private int size;
  private long stringBytes;

  TextCells(int column, int rowCount) {
    this.column = column;
    this.codes = new int[rowCount];
  }

  /** Adds the next row's cell, which is null for a gap. */
  void add(long line, @Nullable String cell) {
    if (cell == null) {
      codes[size] = Texts.GAP;
    } else {
      codes[size] = cell.equals(previous) ? codes[size - 1] : codeOf(line, cell);
    }
    previous = cell;
    // The map is of no use once the last cell is in.
    known = ++size == codes.length ? null : known;
  }

  int column() {
    return column;
  }

  /** About how much memory it takes. */
  long byteSize() {
    return (long) codes.length * Integer.BYTES + stringBytes;
  }

  int[] codes() {
    return codes;
  }

  /** They may repeat. */
  List<String> strings() {
    return strings;
  }

  long firstLine(int code) {
    return firstLines.get(code);
  }

  private int codeOf(long line, String cell) {
    int last = strings.size() - 1;
    if (known != null) {
      Integer code = known.get(cell);
      if (code != null) {
        return code;
      }
      known.put(cell, last + 1);
      stringBytes += BYTES_PER_ENTRY;
      known = last > MANY && last > size - size / 16 ? null : known;
    }
    strings.add(cell);
    stringBytes += Long.BYTES + Integer.BYTES + cell.length();
    firstLines.add(line);
    return last + 1;
  }
}
