package dev.fuselage.internal.io.csv;

import dev.fuselage.error.FileFormatException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One way to split the first rows of a table, from which its delimiter and header are found. */
record TableShape(TextSettings settings, List<Row> sample, boolean quotesFit) {
  private static final int SAMPLE_ROWS = 200;

  /** In order of preference; null stands for white space. */
  private static final List<@Nullable String> DELIMITERS = Arrays.asList(",", "\t", ";", "|", null);

  /** The split that gives the most even rows and the most numbers. */
  static TableShape find(TableFile file, TextSettings options) throws IOException {
    TableShape best = sample(file, options, options.delimiter == null ? "," : options.delimiter);
    if (options.delimiter == null && !best.isBeyondDoubt()) {
      for (String delimiter : DELIMITERS.subList(1, DELIMITERS.size())) {
        if (delimiter != null || best.commonWidth() == 1) {
          TableShape other = sample(file, options, delimiter);
          best = other.score() > best.score() && !other.splitsPhrases() ? other : best;
        }
      }
    }
    return best;
  }

  /** The header, or null if there are no rows. */
  @Nullable Header header() {
    return sample.isEmpty() ? null : new HeaderFinder(settings, sample, commonWidth()).find();
  }

  /** Whether all rows have one width, and any other delimiter is inside quotes. */
  private boolean isBeyondDoubt() {
    int width = commonWidth();
    return quotesFit
        && sample.stream().allMatch(row -> row.width() == width)
        && sample.stream().flatMap(Row::bareCells).noneMatch(cell -> mayBeSplit(cell, width));
  }

  /** Whether it cuts one column of text into words: unevenly, and to find no number. */
  private boolean splitsPhrases() {
    int width = commonWidth();
    return settings.delimiter == null
        && sample.stream().anyMatch(row -> row.width() != width && !row.startsWithHash())
        && sample.stream().flatMap(row -> row.cells().stream()).noneMatch(Numerals::isNumber);
  }

  /** Whether a reader could find another delimiter in a cell, if that had no quotes. */
  static boolean mayBeSplit(String cell, int width) {
    return DELIMITERS.stream()
        .anyMatch(
            other ->
                other == null
                    ? width == 1 && cell.chars().anyMatch(Character::isWhitespace)
                    : cell.contains(other));
  }

  /** The width of most rows; of two equally common, the greater. */
  private int commonWidth() {
    return sample.stream()
        .collect(Collectors.groupingBy(Row::width, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
        .map(Map.Entry::getKey)
        .orElse(1);
  }

  /** A split into one column earns nothing for being even: every wrong delimiter gives that. */
  private double score() {
    int width = commonWidth();
    Header header = header();
    if (header == null) {
      return 0;
    }
    List<Row> even = sample.stream().filter(row -> row.width() == width).toList();
    double numbers =
        share(even.stream().flatMap(row -> row.cells().stream()).toList(), Numerals::isNumber);
    // Row names that are in doubt may be the first halves of numbers that this split has cut.
    boolean mayCutNumbers = header.hasRowNames() && header.doubt() != null;
    double names =
        mayCutNumbers ? 0 : share(header.row().cells(), cell -> !Numerals.isNumber(cell));
    double evenness = width > 1 ? share(sample, row -> row.width() == width) : 0;
    double unsplit = share(even, row -> row.bareCells().anyMatch(this::holdsOtherDelimiter));
    return evenness + numbers + (names > 0 && numbers > 0 ? 1 : 0) + (names - unsplit) / 2;
  }

  private boolean holdsOtherDelimiter(String cell) {
    return !Numerals.isNumber(cell)
        && DELIMITERS.stream()
            .anyMatch(
                other ->
                    other != null && !other.equals(settings.delimiter) && cell.contains(other));
  }

  private static <T> double share(List<T> items, Predicate<T> test) {
    return (double) items.stream().filter(test).count() / Math.max(1, items.size());
  }

  private static TableShape sample(TableFile file, TextSettings options, @Nullable String delimiter)
      throws IOException {
    TextSettings settings = options.copy();
    settings.delimiter = delimiter;
    settings.quote = options.quote == null ? '"' : options.quote;
    settings.skipRows = options.headerLine > 0 ? options.headerLine - 1 : options.skipRows;
    List<Row> sample = new ArrayList<>();
    try (InputStream in = file.open()) {
      RowReader rows = new RowReader(file.name(), in, settings);
      for (Row row = rows.next(); row != null && sample.size() < SAMPLE_ROWS; row = rows.next()) {
        sample.add(row);
      }
    } catch (FileFormatException quotesDoNotFit) {
      // The rows so far still count. If this split wins, reading the table reports the fault.
      return new TableShape(settings, sample, false);
    }
    return new TableShape(settings, sample, true);
  }
}
