package dev.fuselage.internal.complex;

import static dev.fuselage.internal.math.MathFunction.ASINH;
import static dev.fuselage.internal.math.MathFunction.ATAN2;
import static dev.fuselage.internal.math.MathFunction.COS;
import static dev.fuselage.internal.math.MathFunction.COSH;
import static dev.fuselage.internal.math.MathFunction.EXP;
import static dev.fuselage.internal.math.MathFunction.LOG;
import static dev.fuselage.internal.math.MathFunction.LOG1P;
import static dev.fuselage.internal.math.MathFunction.SIN;
import static dev.fuselage.internal.math.MathFunction.SINH;

import dev.fuselage.internal.scalar.Value;

/**
 * The circular and hyperbolic functions of complex numbers. The inverses use the formulas of W.
 * Kahan, "Branch Cuts for Complex Elementary Functions" (1987), in which a zero's sign picks the
 * side of a cut.
 */
final class ComplexTrigonometry {
  private ComplexTrigonometry() {}

  static ComplexValue sin(ComplexValue z) {
    return sinh(z.swapped()).swapped();
  }

  static ComplexValue cos(ComplexValue z) {
    return cosh(z.turnedBack());
  }

  static ComplexValue tan(ComplexValue z) {
    return tanh(z.swapped()).swapped();
  }

  static ComplexValue sinh(ComplexValue z) {
    ComplexValue result =
        new ComplexValue(
            sinhTimes(z.re(), COS.apply(z.im())), coshTimes(z.re(), SIN.apply(z.im())));
    Value fixedSize = z.re().eq(0).or(Parts.isInfinite(z.re()));
    return result.unless(
        fixedSize.and(Parts.isFinite(z.im()).not()),
        new ComplexValue(z.re(), z.im().like(Double.NaN)));
  }

  static ComplexValue cosh(ComplexValue z) {
    ComplexValue result =
        new ComplexValue(
            coshTimes(z.re(), COS.apply(z.im())), sinhTimes(z.re(), SIN.apply(z.im())));
    Value aimless = Parts.isFinite(z.im()).not();
    return result
        .unless(aimless.and(z.re().eq(0)), z.like(Double.NaN, 0))
        .unless(aimless.and(Parts.isInfinite(z.re())), z.like(Parts.INFINITY, Double.NaN));
  }

  static ComplexValue tanh(ComplexValue z) {
    Value x = z.re();
    Value y = z.im();
    Value sinh = SINH.apply(x);
    Value cos = COS.apply(y);
    Value turn = SIN.apply(y).mul(cos);
    Value below = sinh.mul(sinh).add(cos.mul(cos));
    Value sign = x.like(1).copySign(x);
    ComplexValue near = new ComplexValue(sinh.mul(COSH.apply(x)).div(below), turn.div(below));
    ComplexValue far = new ComplexValue(sign, turn.mul(4).mul(EXP.apply(x.abs().mul(-2))));
    Value aimless = Parts.isFinite(y).not();
    return near.unless(sinh.abs().gt(Parts.dwarfsOne(x)).and(aimless.not()), far)
        .unless(aimless.and(Parts.isInfinite(x)), new ComplexValue(sign, y.like(0).copySign(y)))
        .unless(aimless.and(x.eq(0)), new ComplexValue(x, y.like(Double.NaN)))
        .unless(x.isNaN().and(y.eq(0)), z);
  }

  static ComplexValue asin(ComplexValue z) {
    ComplexValue a = rootOfOnePlus(z.neg());
    ComplexValue b = rootOfOnePlus(z);
    Value across = isFar(z).select(z.im().abs(), a.re().mul(b.re()).sub(a.im().mul(b.im())));
    return new ComplexValue(
        z.re().eq(0).select(z.re(), ATAN2.apply(z.re(), across)), height(z, a, b).copySign(z.im()));
  }

  static ComplexValue acos(ComplexValue z) {
    ComplexValue a = rootOfOnePlus(z.neg());
    ComplexValue b = rootOfOnePlus(z);
    Value far = isFar(z);
    Value angle = ATAN2.apply(far.select(z.im().abs(), a.re()), far.select(z.re(), b.re()));
    Value real = z.re().eq(0).select(angle.like(Math.PI / 2), far.select(angle, angle.mul(2)));
    return new ComplexValue(real, height(z, a, b).copySign(z.im()).neg());
  }

  static ComplexValue atan(ComplexValue z) {
    return atanh(z.swapped()).swapped();
  }

  static ComplexValue asinh(ComplexValue z) {
    return asin(z.swapped()).swapped();
  }

  static ComplexValue acosh(ComplexValue z) {
    ComplexValue turned = acos(z);
    return new ComplexValue(turned.im().abs(), turned.re().copySign(z.im()));
  }

  static ComplexValue atanh(ComplexValue z) {
    Value x = z.re().abs();
    Value y = z.im().abs();
    Value gap = x.like(1).sub(x);
    Value usual = LOG1P.apply(x.mul(4).div(gap.mul(gap).add(y.mul(y)))).mul(0.25);
    // Beside the pole at 1 the square of y underflows, and far away it overflows.
    Value besidePole = x.eq(1).and(y.lt(1 / Parts.dwarfsOne(x)));
    Value half = z.map(part -> part.mul(0.5)).abs();
    Value distant = z.isInfinite().select(x.like(0), x.mul(0.25).div(half).div(half));
    Value real =
        isFar(z).select(distant, besidePole.select(LOG.apply(y).sub(Math.log(2)).mul(-0.5), usual));
    Value angle = ATAN2.apply(y.mul(2), gap.mul(x.add(1)).sub(y.mul(y))).mul(0.5);
    Value rightAngle = isFar(z).and(y.isNaN().not());
    return new ComplexValue(
            x.eq(0).select(x, real).copySign(z.re()),
            rightAngle.select(x.like(Math.PI / 2), angle).copySign(z.im()))
        .unless(z.isNaN().and(z.isInfinite().not()).and(x.ne(0)), z.like(Double.NaN, Double.NaN));
  }

  /** The size of the imaginary part of asin and acos, given the roots of 1 - z and 1 + z. */
  private static Value height(ComplexValue z, ComplexValue a, ComplexValue b) {
    Value near = ASINH.apply(a.re().mul(b.im()).sub(a.im().mul(b.re())));
    return isFar(z).select(ComplexPowers.logOfMagnitude(z).add(Math.log(2)), near);
  }

  private static ComplexValue rootOfOnePlus(ComplexValue z) {
    return ComplexPowers.sqrt(new ComplexValue(z.re().add(1), z.im()));
  }

  private static Value isFar(ComplexValue z) {
    return z.largerPart().gt(Parts.dwarfsOne(z.re()));
  }

  private static Value sinhTimes(Value x, Value factor) {
    return growing(x, SINH.apply(x), x.like(0.5).copySign(x), factor);
  }

  private static Value coshTimes(Value x, Value factor) {
    return growing(x, COSH.apply(x), x.like(0.5), factor);
  }

  /**
   * {@code whole * factor}, where {@code whole} nears {@code half * exp(|x|)} and may overflow
   * alone.
   */
  private static Value growing(Value x, Value whole, Value half, Value factor) {
    Value root = EXP.apply(x.abs().mul(0.5));
    Value split = x.abs().gt(Parts.largestExponent(x));
    Value product = split.select(root.mul(factor).mul(half).mul(root), whole.mul(factor));
    return factor.eq(0).select(half.mul(factor), product);
  }
}
