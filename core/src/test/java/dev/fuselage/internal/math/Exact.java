package dev.fuselage.internal.math;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.TWO;
import static java.math.BigDecimal.ZERO;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.IntUnaryOperator;

/** The math functions to over 22 digits: by Taylor series, and inverses by a step of Newton's. */
final class Exact {
  private static final MathContext DIGITS = new MathContext(44);
  private static final MathContext ANGLE_DIGITS = new MathContext(380);
  private static final BigDecimal PI = pi();
  private static final BigDecimal LN_2 = log(TWO);
  private static final BigDecimal LN_10 = log(BigDecimal.TEN);

  private Exact() {}

  /** The function's value, at finite arguments where it is finite and not far out of range. */
  static BigDecimal of(MathFunction function, double first, double second) {
    BigDecimal x = new BigDecimal(first, DIGITS);
    BigDecimal y = new BigDecimal(second, DIGITS);
    BigDecimal a = x.abs();
    BigDecimal sign = BigDecimal.valueOf(x.signum());
    return switch (function) {
      case EXP -> exp(x);
      case EXP2 -> exp(x.multiply(LN_2, DIGITS));
      case EXPM1 -> expm1(x);
      case LOG -> log(x);
      case LOG2 -> over(log(x), LN_2);
      case LOG10 -> over(log(x), LN_10);
      case LOG1P -> log1p(x);
      case SIN -> sin(first);
      case COS -> cos(first);
      case TAN -> over(sin(first), cos(first));
      case ASIN -> atan2(x, ONE.subtract(x.pow(2)).sqrt(DIGITS));
      case ACOS -> atan2(ONE.subtract(x.pow(2)).sqrt(DIGITS), x);
      case ATAN -> atan2(x, ONE);
      case ATAN2 -> atan2(x, y);
      case SINH -> over(expm1(x).subtract(expm1(x.negate()), DIGITS), TWO);
      case COSH -> over(exp(x).add(exp(x.negate()), DIGITS), TWO);
      case TANH -> tanh(a.min(BigDecimal.valueOf(50))).multiply(sign);
      case ASINH ->
          a.doubleValue() > 2
              ? logOfLarge(a.add(hypot(a, ONE))).multiply(sign)
              : log1p(a.add(over(a.pow(2), hypot(a, ONE).add(ONE)), DIGITS)).multiply(sign);
      case ACOSH -> logOfLarge(x.add(x.pow(2).subtract(ONE).sqrt(DIGITS)));
      case ATANH -> over(log1p(x).subtract(log1p(x.negate())), TWO);
      case CBRT -> exp(over(log(a), BigDecimal.valueOf(3))).multiply(sign);
      case HYPOT -> hypot(x, y);
      case ERF -> erf(a.min(BigDecimal.valueOf(8))).multiply(sign);
      case POW -> exp(log(a).multiply(y, DIGITS)).multiply(second % 2 == 0 ? ONE : sign);
    };
  }

  private static BigDecimal exp(BigDecimal x) {
    int whole = x.intValue();
    return whole == 0
        ? expm1(x).add(ONE, DIGITS)
        : exp(over(x, BigDecimal.valueOf(32))).pow(32, DIGITS);
  }

  private static BigDecimal expm1(BigDecimal x) {
    if (x.doubleValue() < -100) {
      return ONE.negate();
    }
    return x.intValue() == 0 ? series(x, x, n -> n + 1) : exp(x).subtract(ONE, DIGITS);
  }

  private static BigDecimal log(BigDecimal x) {
    BigDecimal guess = new BigDecimal(StrictMath.log(x.doubleValue()), DIGITS);
    return guess.add(over(x, exp(guess)).subtract(ONE), DIGITS);
  }

  /** For an x of up to twice the largest double. */
  private static BigDecimal logOfLarge(BigDecimal x) {
    return log(over(x, BigDecimal.TEN)).add(LN_10);
  }

  private static BigDecimal log1p(BigDecimal x) {
    BigDecimal guess = new BigDecimal(StrictMath.log1p(x.doubleValue()), DIGITS);
    return guess.add(over(x.subtract(expm1(guess)), exp(guess)), DIGITS);
  }

  private static BigDecimal tanh(BigDecimal x) {
    BigDecimal grown = expm1(x.add(x));
    return over(grown, grown.add(TWO, DIGITS));
  }

  private static BigDecimal sin(double angle) {
    BigDecimal x = withinHalfTurn(angle);
    return series(x, x.pow(2, DIGITS).negate(), n -> 2 * n * (2 * n + 1));
  }

  private static BigDecimal cos(double angle) {
    return series(ONE, withinHalfTurn(angle).pow(2, DIGITS).negate(), n -> 2 * n * (2 * n - 1));
  }

  private static BigDecimal withinHalfTurn(double angle) {
    BigDecimal x = new BigDecimal(angle);
    BigDecimal turn = PI.multiply(TWO);
    BigDecimal turns = Math.abs(angle) < 4 ? ZERO : x.divide(turn, 0, RoundingMode.HALF_EVEN);
    return x.subtract(turns.multiply(turn), DIGITS);
  }

  private static BigDecimal atan2(BigDecimal y, BigDecimal x) {
    double guess = StrictMath.atan2(y.doubleValue(), x.doubleValue());
    BigDecimal sin = sin(guess);
    BigDecimal cos = cos(guess);
    BigDecimal across = y.multiply(cos).subtract(x.multiply(sin), DIGITS);
    BigDecimal along = x.multiply(cos).add(y.multiply(sin), DIGITS);
    return new BigDecimal(guess).add(over(across, along), DIGITS);
  }

  private static BigDecimal hypot(BigDecimal x, BigDecimal y) {
    return x.pow(2).add(y.pow(2), DIGITS).sqrt(DIGITS);
  }

  private static BigDecimal erf(BigDecimal x) {
    BigDecimal square = x.pow(2, DIGITS);
    BigDecimal sum = series(x, square.add(square), n -> 2 * n + 1);
    return over(sum.multiply(TWO), exp(square).multiply(PI.round(DIGITS).sqrt(DIGITS)));
  }

  /** The sum of terms of which the nth is the one before it times {@code factor / divisor(n)}. */
  private static BigDecimal series(BigDecimal first, BigDecimal factor, IntUnaryOperator divisor) {
    BigDecimal sum = ZERO;
    BigDecimal next = first;
    BigDecimal term = first;
    for (int n = 1; next.compareTo(sum) != 0; n++) {
      sum = next;
      term = over(term.multiply(factor), BigDecimal.valueOf(divisor.applyAsInt(n)));
      next = sum.add(term, DIGITS);
    }
    return sum;
  }

  /** By Euler's series, which gains a bit with each term. */
  private static BigDecimal pi() {
    BigDecimal sum = TWO;
    for (long n = 1300; n > 0; n--) {
      sum =
          sum.multiply(BigDecimal.valueOf(n))
              .divide(BigDecimal.valueOf(2 * n + 1), ANGLE_DIGITS)
              .add(TWO);
    }
    return sum;
  }

  private static BigDecimal over(BigDecimal dividend, BigDecimal divisor) {
    return dividend.divide(divisor, DIGITS);
  }
}
