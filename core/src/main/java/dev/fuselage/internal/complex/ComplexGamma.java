package dev.fuselage.internal.complex;

import static dev.fuselage.internal.math.Floats.flipSign;

import dev.fuselage.internal.math.special.Polygamma;
import dev.fuselage.internal.scalar.Value;
import java.util.Arrays;

/**
 * The gamma function, its logarithm and that logarithm's derivative. The left half-plane is
 * reflected, the recurrence moves a number away from 0, and Stirling's series does the rest.
 */
final class ComplexGamma {
  private static final int STEPS = 8;

  private static final double[] BERNOULLI_NUMBERS = Polygamma.bernoulliNumbers();

  private static final double LOG_TWO_PI = StrictMath.log(2 * Math.PI);

  private ComplexGamma() {}

  static ComplexValue gamma(ComplexValue z) {
    return ComplexPowers.exp(loggamma(z));
  }

  /** The principal branch, whose only cut is the negative real axis. */
  static ComplexValue loggamma(ComplexValue z) {
    ComplexValue upper = new ComplexValue(z.re(), z.im().abs());
    ComplexValue right = loggammaOnRight(reflected(upper));
    // This form of log(pi / sin(pi z)) has no jump in the upper half-plane.
    ComplexValue logCosecant =
        new ComplexValue(upper.im().mul(-Math.PI).add(LOG_TWO_PI), z.re().sub(0.5).mul(Math.PI))
            .sub(ComplexPowers.log(turnLessOne(upper).neg()));
    return finish(z, right.unless(z.re().lt(0), logCosecant.sub(right)));
  }

  static ComplexValue digamma(ComplexValue z) {
    ComplexValue upper = new ComplexValue(z.re(), z.im().abs());
    ComplexValue right = digammaOnRight(reflected(upper));
    ComplexValue result = right.unless(z.re().lt(0), right.sub(cotangent(upper)));
    return finish(z, result.unless(z.im().eq(0), new ComplexValue(result.re(), upper.im())));
  }

  static ComplexValue polygamma(Polygamma function, ComplexValue z) {
    ComplexValue upper = new ComplexValue(z.re(), z.im().abs());
    ComplexValue right = polygammaOnRight(function, reflected(upper));
    ComplexValue left =
        (function.order() % 2 == 0 ? right : right.neg())
            .sub(cotangent(upper).polynomial(function.ofCotangent()));
    return finish(z, right.unless(z.re().lt(0), left));
  }

  /** {@code pi cot(pi z)}, in the upper half-plane. */
  private static ComplexValue cotangent(ComplexValue z) {
    return z.like(2, 0).div(turnLessOne(z)).add(z.like(1, 0)).mul(z.like(0, Math.PI));
  }

  private static ComplexValue reflected(ComplexValue z) {
    return z.unless(z.re().lt(0), z.like(1, 0).sub(z));
  }

  /** {@code exp(2 pi i z) - 1}, with the period taken out exactly. */
  private static ComplexValue turnLessOne(ComplexValue z) {
    Value fraction = z.re().sub(z.re().rint());
    return ComplexPowers.expm1(
        new ComplexValue(z.im().mul(-2 * Math.PI), fraction.mul(2 * Math.PI)));
  }

  /** From the value at z or at its conjugate, whichever is above the real axis. */
  private static ComplexValue finish(ComplexValue z, ComplexValue above) {
    Value isPole = z.im().eq(0).and(z.re().le(0)).and(z.re().rint().eq(z.re()));
    return new ComplexValue(above.re(), flipSign(above.im(), z.im()))
        .unless(isPole.or(z.isFinite().not()), z.like(Double.NaN, Double.NaN));
  }

  private static ComplexValue loggammaOnRight(ComplexValue z) {
    ComplexValue steps = z.like(0, 0);
    // Two factors on the right have a product whose angle is the sum of theirs.
    for (int k = 0; k < STEPS; k += 2) {
      steps = steps.add(ComplexPowers.log(z.add(z.like(k, 0)).mul(z.add(z.like(k + 1, 0)))));
    }
    double[] coefficients = new double[BERNOULLI_NUMBERS.length];
    Arrays.setAll(coefficients, k -> BERNOULLI_NUMBERS[k] / ((2 * k + 2) * (2 * k + 1)));
    ComplexValue far = stepped(z);
    ComplexValue u = far.reciprocal();
    ComplexValue stirling =
        far.sub(z.like(0.5, 0))
            .mul(ComplexPowers.log(far).sub(z.like(1, 0)))
            .add(u.mul(u).polynomial(coefficients).mul(u).add(z.like((LOG_TWO_PI - 1) / 2, 0)));
    Value isZero = z.im().eq(0).and(z.re().eq(1).or(z.re().eq(2)));
    return stirling.unless(isNear(z), stirling.sub(steps)).unless(isZero, z.like(0, 0));
  }

  private static ComplexValue digammaOnRight(ComplexValue z) {
    ComplexValue steps = z.like(0, 0);
    for (int k = STEPS - 1; k >= 0; k--) {
      steps = steps.add(z.add(z.like(k, 0)).reciprocal());
    }
    double[] coefficients = new double[BERNOULLI_NUMBERS.length];
    Arrays.setAll(coefficients, k -> BERNOULLI_NUMBERS[k] / (2 * k + 2));
    ComplexValue u = stepped(z).reciprocal();
    ComplexValue rest = u.mul(u).polynomial(coefficients).mul(u).add(z.like(0.5, 0)).mul(u);
    ComplexValue stirling = ComplexPowers.log(stepped(z)).sub(rest);
    return stirling.unless(isNear(z), stirling.sub(steps));
  }

  private static ComplexValue polygammaOnRight(Polygamma function, ComplexValue z) {
    int steps = function.steps(z.re());
    ComplexValue u = z.add(z.like(steps, 0)).reciprocal();
    ComplexValue series = u.mul(u).polynomial(function.series()).add(u.map(part -> part.mul(0.5)));
    ComplexValue sum = series.mul(power(u, function.order()));
    for (int k = steps - 1; k >= 0; k--) {
      sum = sum.add(power(z.add(z.like(k, 0)).reciprocal(), function.order() + 1));
    }
    return sum.map(part -> part.mul(function.scale()));
  }

  private static ComplexValue power(ComplexValue base, int exponent) {
    return exponent == 1 ? base : power(base, exponent - 1).mul(base);
  }

  private static Value isNear(ComplexValue z) {
    return z.largerPart().lt(STEPS);
  }

  private static ComplexValue stepped(ComplexValue z) {
    return z.unless(isNear(z), z.add(z.like(STEPS, 0)));
  }
}
