package dev.fuselage.internal.random;

import static dev.fuselage.internal.math.MathFunction.LOG1P;
import static dev.fuselage.internal.scalar.ScalarType.F64;

import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * Logarithms of factorials, less the parts that cancel in a ratio of probabilities. Taken whole,
 * those of counts near 1e15 would leave no digits of their difference.
 */
final class Stirling {
  /**
   * What Stirling's formula lacks of {@code log gamma(x)}, times x, as a polynomial in {@code
   * 1/x^2}. It is exact at 1, 2, 3, 4, 6, 12 and infinity, which leaves an error under 2e-12 at
   * every whole x.
   */
  private static final double[] REMAINDER = {
    0.08333333333333333,
    -0.002777777366252733,
    0.0007935629011170341,
    -0.0005904542482089094,
    0.0007397517870213421,
    -0.0008900511196156397,
    0.0004531015079328305
  };

  private static final Routine LOG_WEIGHT =
      new Routine(
          "random_log_weight",
          ScalarFunction.of(List.of(F64, F64), (_, x) -> List.of(define(x.get(0), x.get(1)))));

  private Stirling() {}

  /**
   * The logarithm of the Poisson probability of the count {@code mean + excess}, plus {@code log(2
   * pi mean) / 2}. Its error is that of a few roundings of the excess.
   */
  static Value logWeight(Value mean, Value excess) {
    return mean.builder().call(LOG_WEIGHT, mean, excess);
  }

  private static Value define(Value mean, Value excess) {
    Value step = excess.add(1);
    Value x = mean.add(step);
    Value inverse = Numerals.reciprocal(x);
    Value remainder = Numerals.polynomial(REMAINDER, inverse.mul(inverse)).mul(inverse);
    return step.sub(x.sub(0.5).mul(LOG1P.apply(step.div(mean)))).sub(remainder);
  }
}
