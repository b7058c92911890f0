package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.Floats.productError;
import static dev.fuselage.internal.math.Floats.sumError;

import dev.fuselage.internal.scalar.Value;

/**
 * An unevaluated sum, whose second term is about the rounding error of the first. It carries the
 * argument of an exponential, which magnifies any error there. Both terms must stay finite.
 */
public record Pair(Value high, Value low) {
  public static Pair of(Value x) {
    return new Pair(x, x.like(0));
  }

  /** The exact sum. */
  public static Pair sum(Value a, Value b) {
    Value sum = a.add(b);
    Value fromB = sum.sub(a);
    return new Pair(sum, a.sub(sum.sub(fromB)).add(b.sub(fromB)));
  }

  /** The exact product. */
  public static Pair product(Value a, Value b) {
    return new Pair(a.mul(b), productError(a, b));
  }

  /** The logarithm of a positive finite float, with some ten bits to spare. */
  public static Pair logOf(Value x) {
    return Power.log(x);
  }

  public static Pair select(Value condition, Pair whenTrue, Pair whenFalse) {
    return new Pair(
        condition.select(whenTrue.high, whenFalse.high),
        condition.select(whenTrue.low, whenFalse.low));
  }

  public Value rounded() {
    return high.add(low);
  }

  public Pair neg() {
    return new Pair(high.neg(), low.neg());
  }

  public Pair add(Value other) {
    Pair sum = sum(high, other);
    return normalized(sum.high, sum.low.add(low));
  }

  public Pair add(Pair other) {
    Pair sum = sum(high, other.high);
    return normalized(sum.high, sum.low.add(low.add(other.low)));
  }

  public Pair mul(Value factor) {
    return new Pair(high.mul(factor), low.fma(factor, productError(high, factor)));
  }

  public Pair mul(Pair factor) {
    Pair product = mul(factor.high);
    return new Pair(product.high, high.fma(factor.low, product.low));
  }

  public Pair div(Value divisor) {
    Value quotient = high.div(divisor);
    return new Pair(quotient, quotient.neg().fma(divisor, high).add(low).div(divisor));
  }

  public Pair log() {
    Pair log = logOf(high);
    return normalized(log.high, log.low.add(low.div(high)));
  }

  /** The exponential. Far outside the range it is 0 or infinite, whatever the second term. */
  public Value exp() {
    return Exponentials.exp(high, low);
  }

  private static Pair normalized(Value larger, Value smaller) {
    return new Pair(larger.add(smaller), sumError(larger, smaller));
  }
}
