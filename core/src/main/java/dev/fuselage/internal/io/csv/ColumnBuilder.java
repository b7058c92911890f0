package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Collects the cells of one column, and finds which decimal mark they use.
 *
 * <p>A cell such as {@code 3,750} is a number with either decimal mark. It is kept as 3750, and
 * scaled once the whole table has shown which mark it uses.
 */
final class ColumnBuilder {
  /** A decimal mark. */
  enum Mark {
    POINT,
    COMMA
  }

  /** The cells in which one mark may be decimal or may group thousands. */
  private record Doubt(Cell first, Values rows) {}

  private final TextSettings settings;
  private final @Nullable Numerals stated;
  private final ExactNumbers values = new ExactNumbers();
  private final Map<Mark, Cell> proofs = new EnumMap<>(Mark.class);
  private final Map<Mark, Doubt> doubts = new EnumMap<>(Mark.class);
  private @Nullable Cell firstText;
  private boolean hasLeadingZeros;

  /** Where no marks are {@code stated}, they are found from the cells. */
  ColumnBuilder(TextSettings settings, @Nullable Numerals stated) {
    this.settings = settings;
    this.stated = stated;
  }

  void add(long line, String text) {
    if (firstText != null) {
      return;
    }
    hasLeadingZeros |=
        text.length() > 1 && text.charAt(0) == '0' && Character.isDigit(text.charAt(1));
    if (settings.missingValues.contains(text)) {
      values.add(settings.gap(), line, text);
    } else if (!addIfNumber(line, text)) {
      if (Numerals.isMissing(text, settings.missingValues)) {
        values.add(settings.gap(), line, text);
      } else {
        firstText = new Cell(line, text);
      }
    }
  }

  /** The marks that cells of this column prove to be decimal. */
  Set<Mark> provenMarks() {
    return firstText == null ? proofs.keySet() : EnumSet.noneOf(Mark.class);
  }

  /** Ends the column, with the decimal mark of the table if that is known. */
  ColumnNumbers build(@Nullable Mark tableMark) {
    if (firstText != null) {
      return new ColumnNumbers.NotNumeric(firstText);
    }
    String problem = settleDoubts(proofs.isEmpty() ? tableMark : proofs.keySet().iterator().next());
    if (problem == null && !DType.FLOAT64.equals(settings.dtype)) {
      problem = values.rounding();
    }
    return problem == null
        ? new ColumnNumbers.Read(values.toArray(), hasLeadingZeros)
        : new ColumnNumbers.Refused(problem);
  }

  /** Its numbers, unless a cell of text has cut them short. */
  Optional<ExactNumbers> numbers(long rowCount) {
    return values.size() == rowCount ? Optional.of(values) : Optional.empty();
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
      values.add(hasComma ? withPoint : withComma, line, text);
      return true;
    }
    String plain = withPoint != null ? withPoint : withComma;
    if (plain != null) {
      if (hasMarks) {
        proofs.putIfAbsent(withPoint != null ? Mark.POINT : Mark.COMMA, new Cell(line, text));
      }
      values.add(plain.equals("NaN") ? settings.gap() : plain, line, text);
    }
    return plain != null;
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
      if (entry.getKey() == decimal) {
        values.divideByThousand(doubt.rows(), doubt.first());
      }
    }
    return null;
  }

  /** Whether a comma in some cell is all that leaves the column in doubt. */
  boolean doubtsComma() {
    return doubts.containsKey(Mark.COMMA);
  }
}
