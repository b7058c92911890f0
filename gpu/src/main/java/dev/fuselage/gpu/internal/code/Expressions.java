package dev.fuselage.gpu.internal.code;

import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/** The scalar language's types and primitives in C, with nothing left undefined. */
public final class Expressions {
  private Expressions() {}

  public static String typeName(ScalarType type) {
    return switch (type) {
      case BOOL -> "u8";
      case F16 -> "u16";
      default -> type.toString();
    };
  }

  static String literal(ScalarType type, long bits) {
    if (computesFloats(type)) {
      double value = type.toDouble(bits);
      return Double.isFinite(value)
          ? "(" + Double.toHexString(value) + (type == ScalarType.F32 ? "f)" : ")")
          : fromBits(type, "0x" + Long.toHexString(bits) + "UL");
    }
    return "(("
        + typeName(type)
        + ") "
        + (bits == (short) bits ? bits + ")" : "0x" + Long.toHexString(bits) + "UL)");
  }

  /** The value of {@code type} that has the low bits of an integer. */
  static String fromBits(ScalarType type, String bits) {
    return computesFloats(type)
        ? "%s_of_bits((%s) %s)".formatted(type, type.unsigned(), bits)
        : "(" + typeName(type) + ") " + bits;
  }

  static String toBits(ScalarType type, String value) {
    return computesFloats(type)
        ? "bits_of_" + type + "(" + value + ")"
        : "(" + type.unsigned() + ") " + value;
  }

  /** An expression to assign to a variable of type {@code to}. The inputs are names or literals. */
  static String of(Primitive primitive, ScalarType from, ScalarType to, List<String> inputs) {
    String template =
        switch (primitive) {
          case EQUAL -> "$a == $b";
          case NOT_EQUAL -> "$a != $b";
          case LESS -> "$a < $b";
          case LESS_EQUAL -> "$a <= $b";
          case SELECT -> "$a ? $b : $c";
          case BITCAST -> fromBits(to, toBits(from, "$a"));
          case CONVERT -> conversion(from, to);
          default -> from.isFloat() ? ofFloats(primitive) : ofIntegers(primitive, from);
        };
    for (int i = 0; i < inputs.size(); i++) {
      template = template.replace("$" + (char) ('a' + i), inputs.get(i));
    }
    return template
        .replace("$T", typeName(from))
        .replace("$U", from.unsigned().toString())
        .replace("$W", from.byteSize() == Long.BYTES ? "u64" : "u32")
        .replace("$N", Integer.toString(from.bitSize()));
  }

  private static String conversion(ScalarType from, ScalarType to) {
    if (from == ScalarType.F16 || to == ScalarType.F16) {
      return to + "_of_" + from + "($a)";
    }
    if (from.isFloat() && to.isInteger()) {
      long least = -1L << (to.bitSize() - 1);
      return "$a != $a ? 0 : $a >= %s ? %s : $a <= -%1$s ? %s : (%s) $a"
          .formatted(
              literal(from, from.bitsOf(-(double) least)),
              literal(to, ~least),
              literal(to, least),
              to);
    }
    return "(" + typeName(to) + ") $a";
  }

  private static String ofFloats(Primitive primitive) {
    return switch (primitive) {
      case ADD -> "$a + $b";
      case SUB -> "$a - $b";
      case MUL -> "$a * $b";
      case DIV -> "$a / $b";
      case REM -> "fmod($a, $b)";
      case NEG -> "-$a";
      case ABS -> "fabs($a)";
      case MIN -> "min_$T($a, $b)";
      case MAX -> "max_$T($a, $b)";
      case SQRT -> "sqrt($a)";
      case FMA -> "fma($a, $b, $c)";
      default -> throw new IllegalArgumentException(primitive + " is not defined on floats");
    };
  }

  /** Whatever may overflow is computed in $W, an unsigned type that C does not promote. */
  private static String ofIntegers(Primitive primitive, ScalarType type) {
    return switch (primitive) {
      case ADD -> "($W) $a + ($W) $b";
      case SUB -> "($W) $a - ($W) $b";
      case MUL -> "($W) $a * ($W) $b";
      case DIV ->
          type.isSigned()
              ? "$b == 0 ? 0 : $b == -1 ? ($T) -($W) $a : $a / $b"
              : "$b == 0 ? 0 : $a / $b";
      case REM -> type.isSigned() ? "$b == 0 || $b == -1 ? 0 : $a % $b" : "$b == 0 ? 0 : $a % $b";
      case NEG -> "-($W) $a";
      case ABS -> type.isSigned() ? "$a < 0 ? -($W) $a : ($W) $a" : "$a";
      case MIN -> "$a < $b ? $a : $b";
      case MAX -> "$a < $b ? $b : $a";
      case MUL_HIGH -> "mul_high_$T($a, $b)";
      case AND -> "$a & $b";
      case OR -> "$a | $b";
      case XOR -> "$a ^ $b";
      case NOT -> type == ScalarType.BOOL ? "!$a" : "~$a";
      case SHIFT_LEFT -> "($W) $a << ($b & ($N - 1))";
      case SHIFT_RIGHT -> "$a >> ($b & ($N - 1))";
      case ROTATE_LEFT -> "($W) ($U) $a << ($b & ($N - 1)) | ($W) ($U) $a >> (-($W) $b & ($N - 1))";
      case BIT_COUNT -> "bit_count(($U) $a)";
      case LEADING_ZEROS -> "leading_zeros(($U) $a) - (64 - $N)";
      case TRAILING_ZEROS -> "bit_count(($U) (~($W) $a & (($W) $a - 1)))";
      default -> throw new IllegalArgumentException(primitive + " is not defined on integers");
    };
  }

  private static boolean computesFloats(ScalarType type) {
    return type == ScalarType.F32 || type == ScalarType.F64;
  }
}
