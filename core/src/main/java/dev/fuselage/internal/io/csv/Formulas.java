package dev.fuselage.internal.io.csv;

import java.util.regex.Pattern;

/** Keeps labels from being run by a spreadsheet, with the apostrophe that marks a cell as text. */
final class Formulas {
  private static final String NUMBER = "[-+][0-9.]+(?:[eE][-+]?[0-9]+)?(?:$|[\\s,;\"])";
  private static final String FORMULA = "(?!" + NUMBER + ")(?='*+[-+=@])";
  private static final Pattern DEFUSED = Pattern.compile("(?m)(^|[,;\\t])([ \"]*+)'" + FORMULA);

  private Formulas() {}

  /** Marks each place where a spreadsheet might start a cell, whichever delimiter it assumes. */
  static String defuse(String text, String delimiter) {
    String own = delimiter.isBlank() ? "" : "|" + Pattern.quote(delimiter);
    return text.replaceAll("(?m)(^|[,;\\t]" + own + ")([ \"]*+)" + FORMULA, "$1$2'");
  }

  /** The name that {@link #defuse} was given. */
  static String restore(String name) {
    return DEFUSED.matcher(name).replaceAll("$1$2");
  }
}
