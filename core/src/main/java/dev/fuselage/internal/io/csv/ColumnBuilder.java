package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Collects the cells of one column as integers, and as floats from the first that is not one.
 *
 * <p>A cell such as {@code 3,750} is a number with either decimal mark. It is kept as 3.75, and
 * scaled once the whole table has shown which mark it uses.
 */
final class ColumnBuilder {
  /** A decimal mark. */
  enum Mark {
    POINT,
    COMMA
  }

  private record Cell(long line, String text) {
    @Override
    public String toString() {
      return Excerpts.quote(text) + " at line " + line;
    }
  }

  /** The cells in which one mark may be decimal or may group thousands. */
  private record Doubt(Cell first, Values rows) {}

  private final String name;
  private final TextSettings settings;
  private final @Nullable Numerals stated;
  private final Values values = new Values(ScalarType.I64);
  private final Map<Mark, Cell> proofs = new EnumMap<>(Mark.class);
  private final Map<Mark, Doubt> doubts = new EnumMap<>(Mark.class);
  private boolean holdsFloats;
  private boolean hasFractions;
  private @Nullable String problem;

  /** Where no marks are {@code stated}, they are found from the cells. */
  ColumnBuilder(String name, TextSettings settings, @Nullable Numerals stated) {
    this.name = name;
    this.settings = settings;
    this.stated = stated;
  }

  void add(long line, String text) {
    if (problem != null) {
      return;
    }
    if (settings.missingValues.contains(text)) {
      addNumber("NaN");
    } else if (!addIfNumber(line, text)) {
      if (Numerals.isMissing(text, settings.missingValues)) {
        addNumber("NaN");
      } else {
        String otherwise =
            "; set missing_values if it marks a gap, or skiprows or max_rows if that line is no data";
        problem =
            "is not numeric: %s is not a number%s"
                .formatted(new Cell(line, text), Advice.forCell(text, settings, otherwise));
      }
    }
  }

  /** The marks that cells of this column prove to be decimal. */
  Set<Mark> provenMarks() {
    return problem == null ? proofs.keySet() : EnumSet.noneOf(Mark.class);
  }

  /** Ends the column, with the decimal mark of the table if that is known. */
  Column build(@Nullable Mark tableMark) {
    if (problem == null) {
      problem = settleDoubts(proofs.isEmpty() ? tableMark : proofs.keySet().iterator().next());
    }
    if (problem != null) {
      return new Column.Unreadable(name, "column " + Excerpts.quote(name) + " " + problem);
    }
    ScalarType type = hasFractions || values.size() == 0 ? ScalarType.F64 : ScalarType.I64;
    for (long row = 0; holdsFloats && !hasFractions && row < values.size(); row++) {
      values.set(row, (long) Double.longBitsToDouble(values.get(row)));
    }
    long[] shape = {values.size()};
    return new Column.Numbers(
        name, ArrayHandle.owning(DTypes.of(type), shape, values.toBuffer(type)));
  }

  private boolean addIfNumber(long line, String text) {
    boolean hasComma = text.indexOf(',') >= 0;
    boolean hasMarks = stated == null && (hasComma || text.indexOf('.') >= 0);
    String withPoint = Objects.requireNonNullElse(stated, Numerals.POINT).plain(text);
    String withComma = hasMarks ? Numerals.COMMA.plain(text) : null;
    if (withPoint != null && withComma != null) {
      doubts
          .computeIfAbsent(
              hasComma ? Mark.COMMA : Mark.POINT,
              _ -> new Doubt(new Cell(line, text), new Values(ScalarType.I64)))
          .rows()
          .add(values.size());
      addFloat(Numerals.toDouble(hasComma ? withComma : withPoint));
      return true;
    }
    String plain = withPoint != null ? withPoint : withComma;
    if (plain != null) {
      if (hasMarks) {
        proofs.putIfAbsent(withPoint != null ? Mark.POINT : Mark.COMMA, new Cell(line, text));
      }
      addNumber(plain);
    }
    return plain != null;
  }

  private void addNumber(String plain) {
    double value = Numerals.toDouble(plain);
    boolean isInteger = Numerals.isInteger(plain) && Math.abs(value) < 0x1p63;
    if (isInteger && !holdsFloats) {
      values.add(Long.parseLong(plain));
    } else {
      hasFractions |= !isInteger || Math.abs(value) > 0x1p53;
      addFloat(value);
    }
  }

  private void addFloat(double value) {
    for (long row = 0; !holdsFloats && row < values.size(); row++) {
      hasFractions |= Math.abs(values.get(row)) > 1L << 53;
      values.set(row, Double.doubleToRawLongBits((double) values.get(row)));
    }
    holdsFloats = true;
    values.add(Double.doubleToRawLongBits(value));
  }

  /** Gives the problem, if the marks stay in doubt. */
  private @Nullable String settleDoubts(@Nullable Mark decimal) {
    if (proofs.size() > 1) {
      return "mixes decimal marks: %s, but %s"
          .formatted(proofs.get(Mark.POINT), proofs.get(Mark.COMMA));
    }
    for (Map.Entry<Mark, Doubt> entry : doubts.entrySet()) {
      Doubt doubt = entry.getValue();
      if (decimal == null) {
        return "is ambiguous: %s may be a fraction or thousands; set decimal='%c' or thousands='%2$c'"
            .formatted(doubt.first(), entry.getKey() == Mark.COMMA ? ',' : '.');
      }
      hasFractions |= entry.getKey() == decimal;
      for (long i = 0; entry.getKey() != decimal && i < doubt.rows().size(); i++) {
        long row = doubt.rows().get(i);
        double thousands = Double.longBitsToDouble(values.get(row));
        values.set(row, Double.doubleToRawLongBits(Math.rint(thousands * 1000)));
      }
    }
    return null;
  }

  /** Whether a comma in some cell is all that leaves the column in doubt. */
  boolean doubtsComma() {
    return doubts.containsKey(Mark.COMMA);
  }
}
