package dev.fuselage.internal.random;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.Casting;
import dev.fuselage.type.DType;
import java.util.function.UnaryOperator;

/** A parameter of a distribution, with the values that NumPy refuses for it. */
record Parameter(String name, DType dtype, String range, UnaryOperator<Value> isOutside) {
  /** Ten deviations below the last int64. */
  static final double GREATEST_POISSON_MEAN = 0x1p63 - 10 * Math.sqrt(0x1p63);

  static Parameter real(String name) {
    return within(name, "real", x -> x.builder().constant(false));
  }

  static Parameter positive(String name) {
    return within(name, "> 0", x -> x.le(0));
  }

  /** The sign decides, so -0.0 is refused. */
  static Parameter notNegative(String name) {
    return within(name, ">= 0", x -> x.bits().lt(0).and(x.eq(x)));
  }

  static Parameter probability(String name) {
    return satisfying(name, "from 0 to 1", x -> x.ge(0).and(x.le(1)));
  }

  static Parameter positiveProbability(String name) {
    return satisfying(name, "above 0 and up to 1", x -> x.gt(0).and(x.le(1)));
  }

  static Parameter whole(String name) {
    return new Parameter(name, DType.INT64, "whole", x -> x.builder().constant(false));
  }

  static Parameter count(String name) {
    return new Parameter(name, DType.INT64, ">= 0", x -> x.lt(0));
  }

  static Parameter countUnder(String name, long limit) {
    return new Parameter(name, DType.INT64, ">= 0 and < " + limit, x -> x.lt(0).or(x.ge(limit)));
  }

  /** A float that NaN cannot stand for. */
  static Parameter satisfying(String name, String range, UnaryOperator<Value> isInside) {
    return within(name, range, x -> isInside.apply(x).not());
  }

  static Parameter within(String name, String range, UnaryOperator<Value> isOutside) {
    return new Parameter(name, DType.FLOAT64, range, isOutside);
  }

  Rule rule(String distribution, int index) {
    return Rule.of(
        distribution + " draws need " + name + " " + range + ", not ",
        index,
        x -> isOutside.apply(x.get(index)));
  }

  /** The values, which are checked now, or if they are being traced, when they are used. */
  NdArray checked(String distribution, Object given) {
    return rule(distribution, 0).checked(convert(given));
  }

  /** An array must cast safely. As in NumPy, a plain float is truncated to a count. */
  NdArray convert(Object given) {
    if (dtype == DType.FLOAT64) {
      return Arguments.float64(given, name);
    }
    if (given instanceof NdArray array && !ArrayHandle.of(array).isWeak()) {
      Casts.require(array.dtype(), dtype, Casting.SAFE, name);
    }
    return Arguments.array(given, dtype);
  }
}
