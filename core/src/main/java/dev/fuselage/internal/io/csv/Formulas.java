package dev.fuselage.internal.io.csv;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps text from being run by a spreadsheet, with the apostrophe that marks a cell as text. It
 * goes wherever a spreadsheet might start a cell, whichever delimiter that assumes. Apostrophes
 * that stand there already get one more, so taking one away gives the text back.
 */
final class Formulas {
  /** What a spreadsheet may pass over at the start of a cell. */
  private static final String PADDING = "([ \"\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F]*+)";

  /** The second four are the full-width forms, which East Asian spreadsheets take too. */
  private static final String FORMULA = "(?='*+[-+=@\uFF0D\uFF0B\uFF1D\uFF20])";

  private static final String NUMBER = "[-+]?+[0-9.]++(?:[eE][-+]?+[0-9]++)?+";

  /** A cell of numbers alone: anything else after {@code -1} could go on with a formula. */
  private static final String ONLY_NUMBERS =
      NUMBER + "(?:[ \"]++" + NUMBER + ")*+[ \"]*+(?:$|[,;\\t])";

  private static final Pattern TO_DEFUSE = Pattern.compile("(?m)(^|[,;\\t])" + PADDING + FORMULA);
  private static final Pattern DEFUSED =
      Pattern.compile("(?m)(^|[,;\\t])" + PADDING + "'" + FORMULA);
  private static final Pattern LEADING_BREAK = Pattern.compile("'*+[\\t\\r\\n]");

  private Formulas() {}

  /** Lines whose cells have no quotes around them. Their numbers stay numbers. */
  static String defuseLines(String text, String delimiter) {
    String own = delimiter.isBlank() ? "" : "|" + Pattern.quote(delimiter);
    String start = "(?m)(^|[,;\\t]" + own + ")";
    return text.replaceAll(start + PADDING + "(?!" + ONLY_NUMBERS + ")" + FORMULA, "$1$2'");
  }

  /** One cell. The file's own delimiter, if given, starts no other, as quotes will enclose it. */
  static String defuseCell(String text, @Nullable String delimiter) {
    String defused = replace(TO_DEFUSE, text, delimiter, "$1$2'");
    return LEADING_BREAK.matcher(defused).lookingAt() ? "'" + defused : defused;
  }

  /** The text that was defused. */
  static String restoreCell(String cell, @Nullable String delimiter) {
    if (cell.indexOf('\'') < 0) {
      return cell;
    }
    boolean leadsBreak = cell.charAt(0) == '\'' && LEADING_BREAK.matcher(cell).lookingAt();
    return replace(DEFUSED, leadsBreak ? cell.substring(1) : cell, delimiter, "$1$2");
  }

  private static String replace(
      Pattern place, String text, @Nullable String delimiter, String replacement) {
    return place
        .matcher(text)
        .replaceAll(found -> found.group(1).equals(delimiter) ? "$0" : replacement);
  }
}
