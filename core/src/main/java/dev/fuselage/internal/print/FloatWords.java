package dev.fuselage.internal.print;

import dev.fuselage.internal.scalar.ScalarType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * Floats in one notation, whose decimal points line up when they are aligned on the right.
 *
 * @param plus what stands before a value that is not negative
 */
record FloatWords(ScalarType type, String plus, PrintSettings settings) {
  private static final double POSITIONAL_END = 1e8;
  private static final double WIDEST_POSITIONAL_RATIO = 1000;

  String[] of(long[] bits) {
    double[] values = Arrays.stream(bits).mapToDouble(type::toDouble).toArray();
    double[] finite = Arrays.stream(values).filter(Double::isFinite).map(Math::abs).toArray();
    String[] magnitudes = needsExponent(finite) ? scientific(finite) : positional(finite);
    String[] words = new String[values.length];
    int next = 0;
    for (int i = 0; i < values.length; i++) {
      String word =
          Double.isFinite(values[i])
              ? Digits.sign(values[i]) + magnitudes[next++]
              : ScalarText.nonFinite(values[i]);
      words[i] = word.startsWith("-") ? word : plus + word;
    }
    return words;
  }

  /** NumPy decides this in the array's own precision. */
  private boolean needsExponent(double[] magnitudes) {
    DoubleSummaryStatistics range =
        Arrays.stream(magnitudes).filter(v -> v != 0).summaryStatistics();
    if (range.getCount() == 0) {
      return false;
    }
    boolean hasSmall =
        range.getMin() < rounded(ScalarText.SMALLEST_POSITIONAL)
            || rounded(range.getMax() / range.getMin()) > WIDEST_POSITIONAL_RATIO;
    return range.getMax() >= Math.min(POSITIONAL_END, ScalarText.positionalEnd(type))
        || (hasSmall && !settings.suppress());
  }

  private double rounded(double value) {
    return type.toDouble(type.bitsOf(value));
  }

  private String[] positional(double[] magnitudes) {
    BigDecimal[] digits = new BigDecimal[magnitudes.length];
    int fractionDigits = 0;
    for (int i = 0; i < digits.length; i++) {
      digits[i] = Digits.shortest(type, magnitudes[i]);
      if (digits[i].scale() > settings.precision()) {
        digits[i] = Digits.fractional(magnitudes[i], settings.precision()).stripTrailingZeros();
      }
      fractionDigits = Math.max(fractionDigits, digits[i].scale());
    }
    String[] words = new String[digits.length];
    for (int i = 0; i < digits.length; i++) {
      int used = Math.max(0, digits[i].scale());
      words[i] =
          digits[i].toPlainString() + (used == 0 ? "." : "") + " ".repeat(fractionDigits - used);
    }
    return words;
  }

  /** All get as many digits as the longest needs, and those are true digits, not zeros. */
  private String[] scientific(double[] magnitudes) {
    BigDecimal[] digits = new BigDecimal[magnitudes.length];
    int count = 1;
    int exponentDigits = 2;
    for (int i = 0; i < digits.length; i++) {
      digits[i] = Digits.shortest(type, magnitudes[i]);
      if (digits[i].precision() - 1 > settings.precision()) {
        digits[i] =
            Digits.significant(magnitudes[i], settings.precision() + 1).stripTrailingZeros();
      }
      count = Math.max(count, digits[i].precision());
      exponentDigits = Math.abs(Digits.exponent(digits[i])) >= 100 ? 3 : exponentDigits;
    }
    String[] words = new String[digits.length];
    for (int i = 0; i < digits.length; i++) {
      BigDecimal shown =
          digits[i].precision() < count ? Digits.significant(magnitudes[i], count) : digits[i];
      words[i] = Digits.scientific(shown, count - 1, exponentDigits);
    }
    return words;
  }
}
