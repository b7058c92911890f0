package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/** NumPy's integer functions that are not one primitive. */
final class Integers {
  private Integers() {}

  /** The one detail is the exponent. */
  record NegativeExponent() implements Failure {
    @Override
    public RuntimeException toException(long[] details) {
      return new IllegalArgumentException(
          "integers to negative integer powers are not allowed, and an exponent is " + details[0]);
    }
  }

  /** A count that is negative or past the width shifts every bit out. */
  static Value shiftLeft(Value a, Value count) {
    return withinWidth(count).select(a.shiftLeft(count), a.like(0));
  }

  static Value shiftRight(Value a, Value count) {
    Value emptied = a.type().isSigned() ? a.shiftRight(a.type().bitSize() - 1) : a.like(0);
    return withinWidth(count).select(a.shiftRight(count), emptied);
  }

  /** By repeated squaring, wrapping as it goes. */
  static Value power(Value base, Value exponent) {
    FunctionBuilder builder = base.builder();
    if (exponent.type().isSigned()) {
      builder.failIf(exponent.lt(0), new NegativeExponent(), exponent);
    }
    return builder
        .loop(
            exponent.gt(0),
            List.of(base.like(1), base, exponent),
            (_, state) -> {
              Value product = state.get(0);
              Value square = state.get(1);
              Value bits = state.get(2);
              Value next = bits.and(1).ne(0).select(product.mul(square), product);
              return new FunctionBuilder.Next(
                  bits.gt(1), List.of(next, square.mul(square), bits.shiftRight(1)));
            })
        .getFirst();
  }

  static Value gcd(Value a, Value b) {
    return euclid(magnitude(a), magnitude(b)).to(a.type());
  }

  static Value lcm(Value a, Value b) {
    return magnitude(a).div(euclid(magnitude(a), magnitude(b))).mul(magnitude(b)).to(a.type());
  }

  /** Counts the bits of the magnitude. */
  static Value bitCount(Value a) {
    return magnitude(a).bitCount().to(ScalarType.U8);
  }

  /** Orders an int64 and a uint64 exactly, where their common float64 would round them. */
  static Value less(Value a, Value b) {
    if (a.type() == b.type()) {
      return a.lt(b);
    }
    Value unsignedLess = a.to(ScalarType.U64).lt(b.to(ScalarType.U64));
    return a.type().isSigned() ? a.lt(0).or(unsignedLess) : b.ge(0).and(unsignedLess);
  }

  static Value lessEqual(Value a, Value b) {
    return a.type() == b.type() ? a.le(b) : less(b, a).not();
  }

  static Value equal(Value a, Value b) {
    return a.type() == b.type() ? a.eq(b) : a.bits().eq(b.bits()).and(a.bits().ge(0));
  }

  private static Value euclid(Value a, Value b) {
    return a.builder()
        .loop(
            b.ne(0),
            List.of(a, b),
            (_, state) -> {
              Value rest = state.get(0).rem(state.get(1));
              return new FunctionBuilder.Next(rest.ne(0), List.of(state.get(1), rest));
            })
        .getFirst();
  }

  /** Unsigned, so that the most negative value has one. */
  private static Value magnitude(Value a) {
    return a.type().isSigned() ? a.abs().to(a.type().unsigned()) : a;
  }

  private static Value withinWidth(Value count) {
    return count.and(-count.type().bitSize()).eq(0);
  }
}
