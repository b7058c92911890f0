package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.io.Excerpts;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.List;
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

  /** A row with its index among those that were kept, and the column of its label. */
  private record Suspect(Row row, long index, int column) {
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
        shared.add(new Suspect(row, index, column));
      } else if (TotalLabels.hintsAtTotal(cell) && !isShared(column)) {
        note(new Suspect(row, index, column));
      }
    }
    if (previous != null && row.cell(0).isEmpty() && isText(previous.cell(0)) && hasNumber(row)) {
      unlabelled = new Suspect(row, index, 0);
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
        || columns.stream().anyMatch(column -> isSum(column, index));
  }

  private static boolean closesTheTable(long index, List<ExactNumbers> columns) {
    List<ExactNumbers> filled =
        columns.stream().filter(c -> !Double.isNaN(c.toDouble(index))).toList();
    return !filled.isEmpty()
        && isLast(index, columns)
        && filled.stream().allMatch(column -> isSum(column, index));
  }

  /** Whether no number follows, though notes may. */
  private static boolean isLast(long index, List<ExactNumbers> columns) {
    return columns.stream()
        .allMatch(column -> numbers(column, index + 1, column.size()).findAny().isEmpty());
  }

  /** Whether it is the sum of the numbers above, or in the first row of those below. */
  private static boolean isSum(ExactNumbers column, long index) {
    DoubleSummaryStatistics others =
        (index == 0 ? numbers(column, 1, column.size()) : numbers(column, 0, index))
            .filter(number -> number != 0)
            .summaryStatistics();
    return others.getCount() > 1
        && Math.abs(column.toDouble(index) - others.getSum())
            < TOLERANCE * Math.abs(others.getSum());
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
