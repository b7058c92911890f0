package dev.fuselage.internal.fourier;

import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;

/** Roots of unity. Their angles are reduced in integers, so each is as accurate as the first. */
public final class Roots {
  private static final BigDecimal TURN = new BigDecimal("6.283185307179586476925286766559006");

  /** A product is reduced in two parts, which overflow nothing for an order under 2^40. */
  private static final int LOW_BITS = 16;

  /** Within an eighth of a turn, the series' next terms are a small part of the last bit. */
  private static final int DOUBLE_TERMS = 8;

  private static final int FLOAT_TERMS = 5;

  private static final int CONSTANT_TERMS = 24;

  private Roots() {}

  /**
   * From I64 {@code i}, {@code j} and {@code n} to the two parts of exp(-2 pi sqrt(-1) i j / n).
   *
   * @param working the float type in which they are computed
   */
  public static ScalarFunction ofProduct(ScalarType type, ScalarType working) {
    return ScalarFunction.of(
        Collections.nCopies(3, ScalarType.I64),
        (_, x) -> {
          Value order = x.get(2);
          Value high = x.get(0).mul(x.get(1).shiftRight(LOW_BITS)).rem(order);
          Value low = x.get(0).mul(x.get(1).and((1 << LOW_BITS) - 1));
          List<Value> parts = of(high.shiftLeft(LOW_BITS).add(low).rem(order), order, working);
          return List.of(parts.getFirst().to(type), parts.getLast().to(type));
        });
  }

  /** The two parts of exp(-2 pi i exponent / order), for an I64 exponent from 0 to the order. */
  public static List<Value> of(Value exponent, Value order, ScalarType type) {
    Value whole = order.to(type);
    Value quarters = exponent.to(type).mul(whole.like(4.0).div(whole)).add(0.5).to(ScalarType.I32);
    Value rest = exponent.mul(4).sub(quarters.to(ScalarType.I64).mul(order));
    Value angle = rest.to(type).div(whole).mul(Math.PI / 2);
    Value square = angle.mul(angle);
    Value cosine = series(square, 2).add(1.0);
    Value sine = series(square, 3).mul(angle).add(angle);
    Value isOdd = quarters.and(1).ne(0);
    Value re = isOdd.select(sine, cosine);
    Value im = isOdd.select(cosine, sine);
    return List.of(
        quarters.add(1).and(2).ne(0).select(re.neg(), re),
        quarters.and(2).ne(0).select(im, im.neg()));
  }

  /** The cosine of a fraction of a turn, correctly rounded, since every butterfly repeats it. */
  static double cosine(int numerator, int denominator) {
    MathContext digits = MathContext.DECIMAL128;
    int reduced = Math.floorMod(numerator, denominator);
    BigDecimal square =
        TURN.multiply(BigDecimal.valueOf(Math.min(reduced, denominator - reduced)))
            .divide(BigDecimal.valueOf(denominator), digits)
            .pow(2, digits);
    BigDecimal sum = BigDecimal.ONE;
    for (long power = 2 * CONSTANT_TERMS; power > 0; power -= 2) {
      BigDecimal divisor = BigDecimal.valueOf(power * (power - 1));
      sum = BigDecimal.ONE.subtract(sum.multiply(square).divide(divisor, digits));
    }
    return sum.doubleValue();
  }

  static double sine(int numerator, int denominator) {
    return cosine(denominator - 4 * numerator, 4 * denominator);
  }

  /** Taylor's series after its first term: the cosine's from power 2, or the sine's from 3. */
  private static Value series(Value square, int firstPower) {
    Value sum = square.like(0.0);
    int terms = square.type() == ScalarType.F32 ? FLOAT_TERMS : DOUBLE_TERMS;
    for (int term = terms - 1; term >= 0; term--) {
      double factorial = 1;
      for (int factor = 2; factor <= firstPower + 2 * term; factor++) {
        factorial *= factor;
      }
      sum = sum.add((term % 2 == 0 ? -1 : 1) / factorial).mul(square);
    }
    return sum;
  }
}
