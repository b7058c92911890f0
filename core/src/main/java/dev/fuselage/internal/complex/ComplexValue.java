package dev.fuselage.internal.complex;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A complex number in a function that is being built, with the algebraic operations. */
public record ComplexValue(Value re, Value im) {
  /** The numbers whose parts these are, each real part before its imaginary part. */
  public static List<ComplexValue> pairs(List<Value> parts) {
    List<ComplexValue> numbers = new ArrayList<>();
    for (int i = 0; i < parts.size(); i += 2) {
      numbers.add(new ComplexValue(parts.get(i), parts.get(i + 1)));
    }
    return numbers;
  }

  public List<Value> parts() {
    return List.of(re, im);
  }

  /** A constant of this number's type. */
  public ComplexValue like(double real, double imag) {
    return new ComplexValue(re.like(real), re.like(imag));
  }

  /** This number, or {@code other} where {@code condition} holds. */
  public ComplexValue unless(Value condition, ComplexValue other) {
    return new ComplexValue(condition.select(other.re, re), condition.select(other.im, im));
  }

  /** The same number, with the derivative of {@code smooth}. */
  public ComplexValue following(ComplexValue smooth) {
    return new ComplexValue(re.following(smooth.re), im.following(smooth.im));
  }

  public ComplexValue map(UnaryOperator<Value> function) {
    return new ComplexValue(function.apply(re), function.apply(im));
  }

  public ComplexValue add(ComplexValue other) {
    return new ComplexValue(re.add(other.re), im.add(other.im));
  }

  public ComplexValue sub(ComplexValue other) {
    return new ComplexValue(re.sub(other.re), im.sub(other.im));
  }

  public ComplexValue mul(ComplexValue other) {
    return new ComplexValue(
        re.mul(other.re).sub(im.mul(other.im)), re.mul(other.im).add(im.mul(other.re)));
  }

  /** Smith's method: the ratio of the divisor's parts is at most 1, so nothing is squared. */
  public ComplexValue div(ComplexValue divisor) {
    Value wide = divisor.re.abs().ge(divisor.im.abs());
    ComplexValue below = divisor.turnedBack().unless(wide, divisor);
    ComplexValue above = turnedBack().unless(wide, this);
    Value ratio = below.im.div(below.re);
    Value scale = re.like(1).div(below.re.add(below.im.mul(ratio)));
    Value real = above.re.add(above.im.mul(ratio));
    // The turn would change the sign of a zero difference.
    Value imag = wide.select(im.sub(re.mul(ratio)), im.mul(ratio.neg()).sub(re));
    return new ComplexValue(real.mul(scale), imag.mul(scale))
        .unless(divisor.isZero(), map(part -> part.mul(Parts.INFINITY)));
  }

  public ComplexValue reciprocal() {
    Value wide = im.abs().le(re.abs());
    Value larger = wide.select(re, im);
    Value smaller = wide.select(im, re);
    Value ratio = smaller.div(larger);
    Value below = larger.add(smaller.mul(ratio));
    Value one = re.like(1);
    return new ComplexValue(
        wide.select(one, ratio).div(below), wide.select(ratio, one).neg().div(below));
  }

  public ComplexValue neg() {
    return map(Value::neg);
  }

  public ComplexValue conj() {
    return new ComplexValue(re, im.neg());
  }

  /** At 0 its slopes are 0, where those of {@code hypot} are not. */
  public Value abs() {
    Value length = MathFunction.HYPOT.apply(re, im);
    return length.following(isZero().select(re.like(0), length));
  }

  public Value angle() {
    return MathFunction.ATAN2.apply(im, re);
  }

  /** The number of magnitude 1 in this direction, or 0. */
  public ComplexValue sign() {
    Value size = abs();
    ComplexValue axis =
        map(part -> Parts.isInfinite(part).select(part.like(1).copySign(part), part.like(0)));
    return map(part -> part.div(size))
        .unless(isZero(), like(0, 0))
        .unless(isInfinite(), axis)
        .unless(Parts.isInfinite(re).and(Parts.isInfinite(im)), like(Double.NaN, Double.NaN));
  }

  public Value isZero() {
    return re.eq(0).and(im.eq(0));
  }

  public Value isNaN() {
    return re.isNaN().or(im.isNaN());
  }

  public Value isInfinite() {
    return Parts.isInfinite(re).or(Parts.isInfinite(im));
  }

  public Value isFinite() {
    return Parts.isFinite(re).and(Parts.isFinite(im));
  }

  public Value eq(ComplexValue other) {
    return re.eq(other.re).and(im.eq(other.im));
  }

  /** NumPy's order: by real part and then by imaginary part, and false if a part is NaN. */
  public Value lt(ComplexValue other) {
    return re.lt(other.re)
        .and(im.isNaN().or(other.im.isNaN()).not())
        .or(re.eq(other.re).and(im.lt(other.im)));
  }

  public Value le(ComplexValue other) {
    return lt(other).or(eq(other));
  }

  public ComplexValue minimum(ComplexValue other) {
    return sharingTies(other, other.unless(isNaN().or(le(other)), this));
  }

  public ComplexValue maximum(ComplexValue other) {
    return sharingTies(other, other.unless(isNaN().or(other.le(this)), this));
  }

  public ComplexValue fmin(ComplexValue other) {
    return yieldingTies(other, other.unless(other.isNaN().or(le(other)), this));
  }

  public ComplexValue fmax(ComplexValue other) {
    return yieldingTies(other, other.unless(other.isNaN().or(other.le(this)), this));
  }

  /** At a tie, each of the two has half of the derivative. */
  private ComplexValue sharingTies(ComplexValue other, ComplexValue chosen) {
    return chosen.following(chosen.unless(eq(other), add(other).map(part -> part.mul(0.5))));
  }

  /** At a tie, the other has all of the derivative. */
  private ComplexValue yieldingTies(ComplexValue other, ComplexValue chosen) {
    return chosen.following(chosen.unless(eq(other), other));
  }

  /** The polynomial in this number that has these real coefficients, from the constant term up. */
  public ComplexValue polynomial(double[] coefficients) {
    ComplexValue sum = like(coefficients[coefficients.length - 1], 0);
    for (int i = coefficients.length - 2; i >= 0; i--) {
      Value real = sum.re.fma(re, sum.im.fma(im.neg(), re.like(coefficients[i])));
      sum = new ComplexValue(real, sum.re.fma(im, sum.im.mul(re)));
    }
    return sum;
  }

  /** The parts exchanged, which turns a circular function into its hyperbolic twin. */
  public ComplexValue swapped() {
    return new ComplexValue(im, re);
  }

  /** The product with -i. */
  ComplexValue turnedBack() {
    return new ComplexValue(im, re.neg());
  }

  /** The magnitude of the larger part; NaN only if both are. */
  public Value largerPart() {
    return re.abs().gt(im.abs()).or(im.isNaN()).select(re.abs(), im.abs());
  }
}
