package dev.fuselage;

import java.math.BigDecimal;
import java.math.MathContext;

/** The definition of a Fourier transform, summed in pairs of doubles: about thirty digits. */
final class ExactFourier {
  private static final BigDecimal TURN = new BigDecimal("6.283185307179586476925286766559005768");

  private final Wide[] cosines;
  private final Wide[] sines;

  /** An unevaluated sum. */
  record Wide(double high, double low) {
    static Wide of(BigDecimal value) {
      double high = value.doubleValue();
      return new Wide(high, value.subtract(new BigDecimal(high)).doubleValue());
    }

    Wide plus(Wide other) {
      double sum = high + other.high;
      double part = sum - high;
      double error = (high - (sum - part)) + (other.high - part) + low + other.low;
      return new Wide(sum + error, error - ((sum + error) - sum));
    }

    Wide times(Wide other) {
      double product = high * other.high;
      return new Wide(
          product, Math.fma(high, other.high, -product) + high * other.low + low * other.high);
    }

    Wide times(double factor) {
      return times(new Wide(factor, 0));
    }

    /** How far a double lies from it. */
    double distanceTo(double value) {
      return (value - high) - low;
    }
  }

  ExactFourier(int length) {
    BigDecimal angle = TURN.divide(BigDecimal.valueOf(length), MathContext.DECIMAL128);
    BigDecimal[] series = {BigDecimal.ZERO, BigDecimal.ZERO};
    BigDecimal term = BigDecimal.ONE;
    for (int power = 0; power < 80; power++) {
      series[power % 2] = series[power % 2].add(power % 4 < 2 ? term : term.negate());
      term = term.multiply(angle).divide(BigDecimal.valueOf(power + 1), MathContext.DECIMAL128);
    }
    Wide cosine = Wide.of(series[0]);
    Wide sine = Wide.of(series[1]);
    cosines = new Wide[length];
    sines = new Wide[length];
    cosines[0] = new Wide(1, 0);
    sines[0] = new Wide(0, 0);
    for (int k = 1; k < length; k++) {
      cosines[k] = cosines[k - 1].times(cosine).plus(sines[k - 1].times(sine).times(-1));
      sines[k] = sines[k - 1].times(cosine).plus(cosines[k - 1].times(sine));
    }
  }

  /** The two parts of one frequency, for exponents of this sign. */
  Wide[] frequency(double[] re, double[] im, int frequency, int sign) {
    Wide real = new Wide(0, 0);
    Wide imag = new Wide(0, 0);
    for (int j = 0; j < re.length; j++) {
      int k = (int) ((long) j * frequency % re.length);
      real = real.plus(cosines[k].times(re[j])).plus(sines[k].times(-sign * im[j]));
      imag = imag.plus(cosines[k].times(im[j])).plus(sines[k].times(sign * re[j]));
    }
    return new Wide[] {real, imag};
  }
}
