package dev.fuselage.gpu.internal.code;

import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import java.util.Locale;

/** As {@link Expressions}, for float64 on a device that computes it with integers. */
final class EmulatedFloat64 {
  private EmulatedFloat64() {}

  static String literal(long bits) {
    return "((f64) 0x" + Long.toHexString(bits) + "UL)";
  }

  /** For a primitive from or to float64. The header names each function after its primitive. */
  static String of(Primitive primitive, ScalarType from, ScalarType to, List<String> inputs) {
    String arguments = "(" + String.join(", ", inputs) + ")";
    return switch (primitive) {
      case SELECT, BITCAST -> Expressions.of(primitive, from, to, inputs);
      case CONVERT -> to + "_of_" + from + arguments;
      default -> primitive.name().toLowerCase(Locale.ROOT) + "_f64" + arguments;
    };
  }
}
