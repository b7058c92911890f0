package dev.fuselage.internal.complex;

import static dev.fuselage.internal.math.MathFunction.COS;
import static dev.fuselage.internal.math.MathFunction.EXP;
import static dev.fuselage.internal.math.MathFunction.EXPM1;
import static dev.fuselage.internal.math.MathFunction.LOG;
import static dev.fuselage.internal.math.MathFunction.LOG1P;
import static dev.fuselage.internal.math.MathFunction.SIN;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/** Roots, exponentials, logarithms and powers of complex numbers. */
final class ComplexPowers {
  private static final double LN_2 = Math.log(2);

  /** Whole powers under this are products, as in NumPy. */
  private static final int MAX_PRODUCT = 100;

  /** An even power of two that brings any subnormal into the normal range. */
  private static final int RAISE = 64;

  private ComplexPowers() {}

  static ComplexValue sqrt(ComplexValue z) {
    Value scale = byMagnitude(z, 0.25, Math.scalb(1.0, RAISE), 1);
    Value unscale = byMagnitude(z, 2, Math.scalb(1.0, -RAISE / 2), 1);
    ComplexValue scaled = z.map(part -> part.mul(scale));
    Value root = scaled.re().abs().add(scaled.abs()).mul(0.5).sqrt().mul(unscale);
    Value infinite = Parts.isInfinite(z.im());
    Value larger = z.isInfinite().select(root.like(Parts.INFINITY), root);
    Value smaller =
        infinite.select(larger, z.isZero().select(larger, z.im().abs().div(larger.mul(2))));
    Value left = z.re().lt(0);
    return new ComplexValue(
        left.select(smaller, larger), left.select(larger, smaller).copySign(z.im()));
  }

  static ComplexValue exp(ComplexValue z) {
    Value x = z.re();
    Value y = z.im();
    // The exponential alone may overflow where its products with the sine and cosine do not.
    Value split = x.gt(Parts.largestExponent(x));
    Value first = EXP.apply(split.select(x.mul(0.5), x));
    Value second = split.select(first, x.like(1));
    Value imag = y.eq(0).select(y, first.mul(SIN.apply(y)).mul(second));
    ComplexValue aimless = z.like(0, 0).unless(x.gt(0), z.like(Parts.INFINITY, Double.NaN));
    return new ComplexValue(first.mul(COS.apply(y)).mul(second), imag)
        .unless(Parts.isInfinite(x).and(Parts.isFinite(y).not()), aimless);
  }

  static ComplexValue exp2(ComplexValue z) {
    return exp(z.map(part -> part.mul(LN_2)));
  }

  static ComplexValue expm1(ComplexValue z) {
    Value halfSine = SIN.apply(z.im().mul(0.5));
    Value real = EXPM1.apply(z.re()).mul(COS.apply(z.im())).sub(halfSine.mul(2).mul(halfSine));
    return new ComplexValue(real, EXP.apply(z.re()).mul(SIN.apply(z.im())));
  }

  static ComplexValue log(ComplexValue z) {
    Value larger = z.largerPart();
    Value smaller = z.re().abs().min(z.im().abs());
    Value nearOne = larger.gt(0.5).and(larger.lt(2));
    return new ComplexValue(
        nearOne.select(LOG1P.apply(squaresLessOne(larger, smaller)).mul(0.5), logOfMagnitude(z)),
        z.angle());
  }

  /** The logarithm to {@code base}. */
  static ComplexValue log(ComplexValue z, double base) {
    return log(z).map(part -> part.mul(1 / Math.log(base)));
  }

  static ComplexValue log1p(ComplexValue z) {
    ComplexValue sum = new ComplexValue(z.re().add(1), z.im());
    Value squaresLessOne = z.re().mul(z.re().add(2)).add(z.im().mul(z.im()));
    Value small = z.largerPart().lt(0.25);
    return new ComplexValue(
        small.select(LOG1P.apply(squaresLessOne).mul(0.5), LOG.apply(sum.abs())), sum.angle());
  }

  static ComplexValue pow(ComplexValue base, ComplexValue exponent) {
    Value n = exponent.re();
    Value whole = exponent.im().eq(0).and(n.eq(n.rint())).and(n.abs().lt(MAX_PRODUCT));
    ComplexValue ofZero = base.like(Double.NaN, Double.NaN).unless(n.gt(0), base.like(0, 0));
    return exp(productKeepingInfinity(exponent, log(base)))
        .unless(whole, wholePower(base, whole.select(n, n.like(0))))
        .unless(base.isZero(), ofZero)
        .unless(exponent.isZero(), base.like(1, 0));
  }

  /** The logarithm of the magnitude, which itself may overflow or lose digits. */
  static Value logOfMagnitude(ComplexValue z) {
    Value scale = byMagnitude(z, 0.25, Math.scalb(1.0, RAISE), 1);
    return LOG.apply(z.map(part -> part.mul(scale)).abs())
        .add(byMagnitude(z, 2 * LN_2, -RAISE * LN_2, 0));
  }

  /**
   * {@code a * a + b * b - 1} in twice the precision, since near the unit circle it all cancels.
   */
  private static Value squaresLessOne(Value a, Value b) {
    Value first = a.mul(a);
    Value second = b.mul(b);
    Value sum = first.add(second);
    Value lost = first.sub(sum).add(second).add(a.fma(a, first.neg())).add(b.fma(b, second.neg()));
    return sum.sub(1).add(lost);
  }

  private static ComplexValue wholePower(ComplexValue base, Value n) {
    Value count = n.abs().to(ScalarType.I32);
    ComplexValue one = base.like(1, 0);
    List<Value> end =
        n.builder()
            .loop(
                count.ne(0),
                List.of(one.re(), one.im(), base.re(), base.im(), count),
                (_, state) -> {
                  ComplexValue product = new ComplexValue(state.get(0), state.get(1));
                  ComplexValue square = new ComplexValue(state.get(2), state.get(3));
                  ComplexValue next =
                      product.unless(state.get(4).and(1).ne(0), product.mul(square));
                  ComplexValue squared = square.mul(square);
                  Value rest = state.get(4).shiftRight(1);
                  return new FunctionBuilder.Next(
                      rest.ne(0), List.of(next.re(), next.im(), squared.re(), squared.im(), rest));
                });
    ComplexValue product = new ComplexValue(end.get(0), end.get(1));
    // The first three skip the factor 1 + 0i, which would turn an infinite part into NaN.
    return product
        .unless(n.lt(0), one.div(product))
        .unless(n.eq(1), base)
        .unless(n.eq(2), base.mul(base))
        .unless(n.eq(3), base.mul(base.mul(base)));
  }

  /**
   * C's product: where the plain formula gives NaN twice from an infinity, that keeps a direction.
   */
  private static ComplexValue productKeepingInfinity(ComplexValue a, ComplexValue b) {
    ComplexValue plain = a.mul(b);
    Value lost = plain.re().isNaN().and(plain.im().isNaN()).and(a.isInfinite().or(b.isInfinite()));
    return plain.unless(lost, direction(a).mul(direction(b)).map(part -> part.mul(Parts.INFINITY)));
  }

  private static ComplexValue direction(ComplexValue z) {
    return z.map(
        part -> {
          Value unit = Parts.isInfinite(part).select(part.like(1), part.like(0)).copySign(part);
          return z.isInfinite().or(part.isNaN()).select(unit, part);
        });
  }

  private static Value byMagnitude(ComplexValue z, double ifHuge, double ifTiny, double otherwise) {
    Value size = z.largerPart();
    return size.gt(Parts.huge(size))
        .select(
            size.like(ifHuge),
            size.lt(Parts.tiny(size)).select(size.like(ifTiny), size.like(otherwise)));
  }
}
