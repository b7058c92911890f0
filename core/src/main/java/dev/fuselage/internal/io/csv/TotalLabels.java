package dev.fuselage.internal.io.csv;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words with which people and spreadsheets label a row of totals. */
final class TotalLabels {
  private static final String WORDS =
      "total|totals|grandtotal|subtotal|subtotals|totale|totaal|totalt|totaux|gesamt|insgesamt|summe"
          + "|gesamtsumme|zwischensumme|gesamtergebnis|итого|合计|总计|合計";
  private static final Set<String> HINTS =
      Set.of((WORDS + "|sum|suma|summa|somme|all|overall").split("\\|"));

  /** Every cell of a table is searched, and few of its words need to be looked up. */
  private static final BitSet INITIALS =
      HINTS.stream().mapToInt(word -> word.charAt(0)).collect(BitSet::new, BitSet::set, BitSet::or);

  private static final Pattern TOTAL =
      Pattern.compile("(?isu)\\P{L}*+(?:grand |sub[- ])?(?:" + WORDS + ")[^\\p{L}(]*+(?:\\(.*)?");
  private static final Pattern SUM = Pattern.compile("(?i)sum:?");

  private TotalLabels() {}

  /** Such as {@code TOTAL:}, {@code Grand total 2024} or {@code Total (estimated)}. */
  static boolean saysTotal(String cell) {
    return TOTAL.matcher(cell).matches();
  }

  /** Anywhere but in the last row, that is as likely to name an operation. */
  static boolean saysSum(String cell) {
    return SUM.matcher(cell).matches();
  }

  /** Such as {@code North Total} or {@code All regions}, but also {@code Total Recall}. */
  static boolean hintsAtTotal(String cell) {
    for (int start = 0, end = 0; end < cell.length(); start = ++end) {
      while (end < cell.length()
          && cell.charAt(end) >= 'A'
          && Character.isLetter(cell.charAt(end))) {
        end++;
      }
      if (end - start > 1
          && INITIALS.get(Character.toLowerCase(cell.charAt(start)))
          && HINTS.contains(cell.substring(start, end).toLowerCase(Locale.ROOT))) {
        return true;
      }
    }
    return false;
  }

  /** Finds any of the labels in a cell, as whole words and in either case. */
  static Predicate<String> anyOf(List<String> labels) {
    return Pattern.compile(
            labels.stream()
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?iu)(?<!\\p{L})(?:", ")(?!\\p{L})")))
        .asPredicate();
  }
}
