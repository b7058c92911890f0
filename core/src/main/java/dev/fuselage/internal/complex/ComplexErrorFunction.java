package dev.fuselage.internal.complex;

import static dev.fuselage.internal.math.Floats.byType;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.Pair;
import dev.fuselage.internal.scalar.Value;

/**
 * The error function and its kin, from {@code erfcx} in the right half-plane. That is Weideman's
 * series in {@code (L - z) / (L + z)}, which maps the half-plane to the unit disc.
 */
final class ComplexErrorFunction {
  /** Weideman's L, which is best for some 40 terms. */
  private static final double SCALE = 5.25;

  private ComplexErrorFunction() {}

  static ComplexValue erf(ComplexValue z) {
    ComplexValue right = z.like(1, 0).sub(tail(z));
    ComplexValue large = right.unless(z.re().lt(0), right.neg());
    ComplexValue result = large.unless(z.abs().lt(1), z.mul(taylorSeries(z.mul(z))));
    return new ComplexValue(z.re().eq(0).select(z.re(), result.re()), result.im());
  }

  static ComplexValue erfc(ComplexValue z) {
    ComplexValue tail = tail(z);
    ComplexValue result = tail.unless(z.re().lt(0), z.like(2, 0).sub(tail));
    return new ComplexValue(z.re().eq(0).select(z.re().like(1), result.re()), result.im());
  }

  static ComplexValue erfcx(ComplexValue z) {
    ComplexValue scaled = scaled(rightward(z));
    ComplexValue growth = expOfMinusSquare(z.turnedBack(), z.like(2, 0));
    return scaled.unless(z.re().lt(0), growth.sub(scaled));
  }

  static ComplexValue ndtr(ComplexValue z) {
    return erfc(z.map(part -> part.mul(-Math.sqrt(0.5)))).map(part -> part.mul(0.5));
  }

  /** The principal logarithm of {@link #ndtr}, also where that underflows or overflows. */
  static ComplexValue logNdtr(ComplexValue z) {
    ComplexValue u = z.map(part -> part.mul(Math.sqrt(0.5)));
    Value logSize = z.im().sub(z.re()).mul(z.im().add(z.re())).mul(0.5);
    ComplexValue half = scaled(rightward(u)).mul(turn(u)).map(part -> part.mul(0.5));
    Value isLeft = z.re().lt(0);
    ComplexValue log = ComplexPowers.log(half.neg().unless(isLeft, half));
    // On the right the value is 1 less a tail, unless that tail dwarfs the 1.
    return ComplexPowers.log1p(tail(u).map(part -> part.mul(-0.5)))
        .unless(isLeft.or(logSize.gt(80)), new ComplexValue(log.re().add(logSize), log.im()));
  }

  /** {@code erfc} of z or of -z, whichever is on the right. */
  private static ComplexValue tail(ComplexValue z) {
    Value isUpImaginaryAxis = z.re().eq(0).and(z.isInfinite());
    return expOfMinusSquare(z, scaled(rightward(z))).unless(isUpImaginaryAxis, z.conj());
  }

  private static ComplexValue rightward(ComplexValue z) {
    return z.unless(z.re().lt(0), z.neg());
  }

  /** {@code factor * exp(-z^2)}, with an exact square. A part that is 0 stays so. */
  private static ComplexValue expOfMinusSquare(ComplexValue z, ComplexValue factor) {
    Value x = z.re();
    Value y = z.im();
    Pair exact = Pair.product(y, y).add(Pair.product(x, x.neg()));
    Pair rough = Pair.of(y.abs().sub(x.abs()).mul(y.abs().add(x.abs())));
    // A root, because the exponential alone may overflow where its product does not.
    Value root = Pair.select(exact.high().isNaN(), rough, exact).mul(x.like(0.5)).exp();
    return factor
        .mul(turn(z))
        .map(part -> part.eq(0).or(root.eq(0)).select(x.like(0), part.mul(root).mul(root)));
  }

  /** The direction of {@code exp(-z^2)}. */
  private static ComplexValue turn(ComplexValue z) {
    Pair phase = Pair.product(z.re(), z.im().mul(-2));
    Value isOnAxis = z.re().eq(0).or(z.im().eq(0));
    return cis(phase.high()).mul(cis(phase.low())).unless(isOnAxis, z.like(1, 0));
  }

  private static ComplexValue cis(Value angle) {
    return new ComplexValue(MathFunction.COS.apply(angle), MathFunction.SIN.apply(angle));
  }

  /** {@code erfcx}, where the real part is not negative. */
  private static ComplexValue scaled(ComplexValue z) {
    ComplexValue reciprocal = z.add(z.like(SCALE, 0)).reciprocal();
    ComplexValue inDisc = z.like(SCALE, 0).sub(z).mul(reciprocal);
    double[] coefficients = new double[(int) byType(z.re(), 20, 42)];
    for (int n = 0; n < coefficients.length; n++) {
      coefficients[n] = 2 * fourierCoefficient(n + 1);
    }
    return inDisc
        .polynomial(coefficients)
        .mul(reciprocal)
        .add(z.like(1 / Math.sqrt(Math.PI), 0))
        .mul(reciprocal)
        .unless(z.isInfinite(), z.like(0, 0));
  }

  /**
   * Of {@code (L^2 + t^2) exp(-t^2)} against the angle whose half has the tangent {@code t / L}.
   */
  private static double fourierCoefficient(int n) {
    int points = 128;
    double sum = 0;
    for (int k = points - 1; k >= 0; k--) {
      double t = SCALE * StrictMath.tan(Math.PI * k / (2 * points));
      double wave = StrictMath.cos(Math.PI * (n * k % (2 * points)) / points);
      sum += (k == 0 ? 0.5 : 1) * (SCALE * SCALE + t * t) * StrictMath.exp(-t * t) * wave;
    }
    return sum / points;
  }

  /** {@code erf(z) / z}, in the unit disc. */
  private static ComplexValue taylorSeries(ComplexValue square) {
    double[] coefficients = new double[(int) byType(square.re(), 11, 19)];
    double term = 2 / Math.sqrt(Math.PI);
    for (int n = 0; n < coefficients.length; n++) {
      coefficients[n] = term / (2 * n + 1);
      term /= -(n + 1);
    }
    return square.polynomial(coefficients);
  }
}
