package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value that a commutative operator leaves others unchanged by, in any type. */
public enum Neutral {
  ZERO(0L),
  ONE(1L),
  ALL_BITS(-1L),
  MINUS_INFINITY(Double.NEGATIVE_INFINITY),
  LOWEST(null),
  HIGHEST(null),
  /** NaN where the type has one, for an operator that skips it. */
  NAN_OR_LOWEST(null),
  NAN_OR_HIGHEST(null);

  @SuppressWarnings("ImmutableEnumChecker") // a Long or a Double
  private final @Nullable Number identity;

  Neutral(@Nullable Number identity) {
    this.identity = identity;
  }

  /** What NumPy gives for no elements, or null where it refuses, as for a maximum. */
  public @Nullable Number identity() {
    return identity;
  }

  /** The bits of each field. A complex one is real, unless it bounds an order. */
  public List<Long> bits(DType dtype) {
    List<Long> fields = new ArrayList<>();
    for (ScalarType type : DTypes.element(dtype).types()) {
      fields.add(fields.isEmpty() || identity == null ? bits(type) : 0);
    }
    return List.copyOf(fields);
  }

  private long bits(ScalarType type) {
    long lowestInteger = type.isSigned() ? -1L << (type.bitSize() - 1) : 0;
    return switch (this) {
      case ZERO -> 0;
      case ONE -> type.bitsOf(1);
      case ALL_BITS -> type.bitsOf(-1);
      case MINUS_INFINITY, LOWEST ->
          type.isFloat() ? type.bitsOf(Double.NEGATIVE_INFINITY) : lowestInteger;
      case HIGHEST ->
          type.isFloat() ? type.bitsOf(Double.POSITIVE_INFINITY) : type.canonical(~lowestInteger);
      case NAN_OR_LOWEST -> type.isFloat() ? type.bitsOf(Double.NaN) : LOWEST.bits(type);
      case NAN_OR_HIGHEST -> type.isFloat() ? type.bitsOf(Double.NaN) : HIGHEST.bits(type);
    };
  }
}
