package dev.fuselage.internal.io.table;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column of text as times, in one spelling.
 *
 * @param pattern the spelling; null for ISO's
 * @param isGap which cells mark a missing time
 * @param remedy how a pattern is stated, as the start of some advice
 */
public record TimeParser(
    String source,
    String column,
    @Nullable TimePattern pattern,
    Predicate<String> isGap,
    String remedy) {

  private static final Pattern YEAR_FIRST = Pattern.compile("\\d{4}([-/.])\\d\\d?\\1\\d\\d?");
  private static final Pattern YEAR_LAST =
      Pattern.compile("(?s)\\d\\d?([-/.])\\d\\d?\\1(\\d{4}|\\d\\d)(\\D.*)?");

  /** Whether the cell is a time in this spelling. */
  public boolean takes(String cell) {
    try {
      return parse(cell.strip()) != null;
    } catch (DateTimeException noSuchTime) {
      return false;
    }
  }

  /**
   * The times of {@code cells[codes[row]]}.
   *
   * @param place where a cell first stands, by its code: "at line 3"
   */
  public Times parse(int[] codes, List<String> cells, IntFunction<String> place) {
    IntFunction<@Nullable Moment> timeOf =
        code -> parseOrRefuse(cells.get(code).strip(), code, place);
    int first =
        IntStream.range(0, cells.size()).filter(c -> timeOf.apply(c) != null).findFirst().orElse(0);
    boolean areInstants = !cells.isEmpty() && isInstant(timeOf.apply(first));
    IntFunction<@Nullable Moment> checked =
        code -> {
          Moment time = timeOf.apply(code);
          if (time != null && isInstant(time) != areInstants) {
            throw refusal(
                "mixes times that have an offset with times that have none: %s %s, but %s %s"
                    .formatted(
                        Excerpts.quote(cells.get(first)),
                        place.apply(first),
                        Excerpts.quote(cells.get(code)),
                        place.apply(code)));
          }
          return time;
        };
    return Times.of(cells.size(), checked).take(codes);
  }

  private @Nullable Moment parseOrRefuse(String cell, int code, IntFunction<String> place) {
    String problem;
    try {
      Moment time = parse(cell);
      if (time != null) {
        return isGap.test(cell) ? null : time;
      }
      problem = pattern == null ? adviceFor(cell) : "does not fit the pattern " + pattern;
    } catch (DateTimeException noSuchTime) {
      problem =
          "is no time%s: %s"
              .formatted(pattern == null ? "" : " by " + pattern, noSuchTime.getMessage());
    }
    if (cell.isEmpty() || cell.equals("NaT") || isGap.test(cell)) {
      return null;
    }
    throw refusal(
        "cannot be read as times: %s %s %s"
            .formatted(Excerpts.quote(cell), place.apply(code), problem));
  }

  private @Nullable Moment parse(String cell) {
    return pattern == null ? IsoTimes.parse(cell) : pattern.parse(cell);
  }

  private String adviceFor(String cell) {
    if (YEAR_FIRST.matcher(cell).matches()) {
      return "is not an ISO date; %s 'yyyy%sM%2$sd'".formatted(remedy, cell.charAt(4));
    }
    Matcher date = YEAR_LAST.matcher(cell);
    if (!date.matches()) {
      return "is not an ISO date or time; " + remedy + " its pattern, such as 'd MMM yyyy HH:mm'";
    }
    String rest = "y".repeat(date.group(2).length()) + (date.group(3) == null ? "" : " ...");
    return "is ambiguous, as the day or the month may come first; %s 'd%sM%2$s%s' or 'M%2$sd%2$s%3$s'"
        .formatted(remedy, date.group(1), rest);
  }

  private static boolean isInstant(@Nullable Moment time) {
    return time != null && time.type() == TimeType.INSTANT;
  }

  private FileFormatException refusal(String problem) {
    return new FileFormatException(source, "column " + Excerpts.quote(column) + " " + problem);
  }
}
