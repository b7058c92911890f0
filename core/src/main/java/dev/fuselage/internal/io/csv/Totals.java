package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.io.Excerpts;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches a table for a row of totals, which would count twice in a sum. A label that says "Total"
 * is enough. One that only hints at it, or is missing, must be borne out by the numbers.
 */
final class Totals {
  /** How far a rounded total may be from the sum, as a share of it. */
  private static final double TOLERANCE = 1e-3;

  /**
   * A row with its index among those that were kept, and the column of its label.
   *
   * @param groupStart the index after that of the last suspect, where a subtotal would start
   */
  private record Suspect(Row row, long index, int column, long groupStart) {
    String label() {
      return row.cell(column);
    }

    /** Whether no word stands before the label. */
    boolean leads() {
      return row.cells().stream().limit(column).noneMatch(Totals::isText);
    }
  }

  private @Nullable Row previous;
  private @Nullable Suspect declared;
  private @Nullable Suspect firstHinted;
  private @Nullable Suspect lastHinted;
  private @Nullable Suspect unlabelled;
  private boolean unlabelledFollowsText;

  /** Labels of the first row, for as long as every row has them: those mark none. */
  private final List<Suspect> shared = new ArrayList<>();

  void add(Row row, long index) {
    for (Iterator<Suspect> labels = shared.iterator(); labels.hasNext(); ) {
      Suspect first = labels.next();
      if (!row.cell(first.column()).equals(first.label())) {
        labels.remove();
        note(first);
      }
    }
    for (int column = 0; column < row.width(); column++) {
      String cell = row.cell(column);
      if (previous == null && TotalLabels.hintsAtTotal(cell)) {
        shared.add(suspect(row, index, column));
      } else if (TotalLabels.hintsAtTotal(cell) && !isShared(column)) {
        note(suspect(row, index, column));
      }
    }
    if (previous != null && row.cell(0).isEmpty() && hasNumber(row)) {
      unlabelled = suspect(row, index, 0);
      unlabelledFollowsText = isText(previous.cell(0));
    }
    previous = row;
  }

  /** A row of totals and what settles it, given the columns that turned out to hold numbers. */
  @Nullable String problem(List<ExactNumbers> columns) {
    Suspect labelled =
        declared != null
            ? declared
            : Stream.of(firstHinted, lastHinted)
                .filter(Objects::nonNull)
                .filter(suspect -> isBorneOut(suspect, columns))
                .findFirst()
                .orElse(null);
    if (labelled != null) {
      return "line %d, %s, looks like a row of totals; set totals=%2$s to leave such rows out, max_rows=%d to stop before it, or totals='' to keep it"
          .formatted(labelled.row().line(), Excerpts.quote(labelled.label()), labelled.index());
    }
    if (unlabelled != null && closesTheTable(unlabelled.index(), columns)) {
      return "line %d has no label and the sums of the rows above, so it looks like a row of totals; set max_rows=%d to stop before it, or totals='' to keep it"
          .formatted(unlabelled.row().line(), unlabelled.index());
    }
    return null;
  }

  private Suspect suspect(Row row, long index, int column) {
    return new Suspect(row, index, column, lastHinted == null ? 0 : lastHinted.index() + 1);
  }

  private boolean isShared(int column) {
    return shared.stream().anyMatch(label -> label.column() == column);
  }

  private void note(Suspect suspect) {
    if (declared == null && hasNumber(suspect.row())) {
      declared = TotalLabels.saysTotal(suspect.label()) && suspect.leads() ? suspect : null;
      firstHinted = Objects.requireNonNullElse(firstHinted, suspect);
      lastHinted = suspect;
    }
  }

  private static boolean isBorneOut(Suspect suspect, List<ExactNumbers> columns) {
    long index = suspect.index();
    return (TotalLabels.saysSum(suspect.label()) && suspect.leads() && isLast(index, columns))
        || columns.stream()
            .filter(column -> !countsRowsPast(column, index))
            .anyMatch(c -> addends(c, 0, index) > 1 || addends(c, suspect.groupStart(), index) > 1);
  }

  /** A blank first cell may be a mere gap, and two small numbers often add up to a third. */
  private boolean closesTheTable(long index, List<ExactNumbers> columns) {
    LongSummaryStatistics addends =
        columns.stream()
            .filter(column -> !Double.isNaN(column.toDouble(index)))
            .mapToLong(column -> addends(column, 0, index))
            .summaryStatistics();
    return isLast(index, columns)
        && addends.getCount() > 0
        && (addends.getMax() > 2 || (unlabelledFollowsText && addends.getMin() > 1));
  }

  /** In a column of row numbers, 3 is no sum of 1 and 2. */
  private static boolean countsRowsPast(ExactNumbers column, long index) {
    return index + 1 < column.size()
        && LongStream.rangeClosed(0, index + 1).allMatch(row -> column.toDouble(row) == row + 1);
  }

  /** Whether no number follows, though notes may. */
  private static boolean isLast(long index, List<ExactNumbers> columns) {
    return columns.stream()
        .allMatch(column -> numbers(column, index + 1, column.size()).findAny().isEmpty());
  }

  /** How many numbers above it add up to it, or in the first row below it; 0 if they do not. */
  private static long addends(ExactNumbers column, long from, long index) {
    DoubleSummaryStatistics others =
        (index == 0 ? numbers(column, 1, column.size()) : numbers(column, from, index))
            .filter(number -> number != 0)
            .summaryStatistics();
    double error = Math.abs(column.toDouble(index) - others.getSum());
    return error < TOLERANCE * Math.abs(others.getSum()) ? others.getCount() : 0;
  }

  private static DoubleStream numbers(ExactNumbers column, long from, long to) {
    return LongStream.range(from, to).mapToDouble(column::toDouble).filter(Double::isFinite);
  }

  private static boolean hasNumber(Row row) {
    return row.cells().stream().anyMatch(Numerals::isNumber);
  }

  private static boolean isText(String cell) {
    return !cell.isEmpty() && !Numerals.isNumber(cell);
  }
}
