package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.type.DType;
import org.jspecify.annotations.Nullable;

/** Chooses how to raise to a power: the common constant exponents need no logarithm. */
public final class Powers {
  private Powers() {}

  static ArrayHandle raise(Operand base, Operand exponent) {
    DType dtype = Elementwise.overload(Builtin.POWER, base, exponent).result();
    if (dtype.isInteger()) {
      refuseNegative(exponent, dtype);
    }
    if (exponent instanceof Literal(Number value)
        && shortcut(value.doubleValue()) instanceof String name) {
      return Elementwise.map(
          Builtin.named(name), new Operand.Values(ArrayHandle.of(base.as(dtype))));
    }
    return Elementwise.map(Builtin.POWER, base, exponent);
  }

  /** The unary built-in that raises to a plain number, if there is one. */
  public static @Nullable String shortcut(double exponent) {
    if (exponent == 0.5) {
      return "sqrt";
    }
    return switch (exponent == Math.rint(exponent) ? (int) exponent : 0) {
      case -1 -> "reciprocal";
      case 1 -> "positive";
      case 2 -> "square";
      case 3 -> "cube";
      case 4 -> "fourth_power";
      default -> null;
    };
  }

  /**
   * The kernel checks too, but would report it only at evaluation. A plain number that the dtype
   * cannot hold is refused for that first.
   */
  private static void refuseNegative(Operand exponent, DType dtype) {
    long lowest =
        switch (exponent) {
          case Literal number -> number.value().doubleValue() < 0 ? number.bits(dtype) : 0;
          case Operand.ComplexLiteral _ -> 0;
          case Operand.Values(ArrayHandle array) ->
              array.dtype().kind() == DType.Kind.SIGNED && !array.isSymbolic() && array.size() > 0
                  ? array.min().toLong()
                  : 0;
        };
    if (lowest < 0) {
      throw new Integers.NegativeExponent().toException(new long[] {lowest});
    }
  }
}
