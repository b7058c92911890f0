package dev.fuselage.internal.lift;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.lang.invoke.MethodType;

/** Java's primitive types, as the JVM's stack holds them. */
final class Primitives {
  private Primitives() {}

  static Value valueOf(Symbol symbol) {
    return switch (symbol) {
      case Symbol.Scalar(Value value) -> value;
      case Symbol.Box box -> box.value();
      case Symbol.Compared compared -> {
        Value one = compared.left().builder().constant(ScalarType.I32, 1);
        yield Conditions.relate("LT", compared)
            .select(one.neg(), Conditions.relate("GT", compared).select(one, one.like(0)));
      }
      case Symbol.Sign _ -> throw new Unliftable("uses more than the sign of what compareTo gives");
      default -> throw new Unliftable("uses a " + symbol.type().getTypeName() + " as a number");
    };
  }

  /** A value that is compared with zero. */
  static Value signed(Symbol symbol) {
    return symbol instanceof Symbol.Sign(Value sign) ? sign : valueOf(symbol);
  }

  /** The value as an int, a long, a float or a double. */
  static Value number(Symbol symbol) {
    return widen(valueOf(symbol));
  }

  /** The room that a value takes on the JVM's stack, or among its variables. */
  static int words(Symbol symbol) {
    return symbol instanceof Symbol.Scalar(Value value) && value.type().byteSize() == Long.BYTES
        ? 2
        : 1;
  }

  static Value widen(Value value) {
    return value.type().byteSize() < Integer.BYTES ? value.to(ScalarType.I32) : value;
  }

  static boolean isTruth(Value value) {
    return value.type() == ScalarType.BOOL
        || (value.type() == ScalarType.I32 && (value.is(0) || value.is(1)));
  }

  /** Converts to a primitive type or its box, and gives the result as the stack holds it. */
  static Value convert(Value value, Class<?> type) {
    ScalarType own = typeOf(type);
    return own == ScalarType.BOOL ? value.to(own) : widen(value.to(own));
  }

  static ScalarType typeOf(Class<?> primitiveOrBox) {
    return DTypes.scalar(DType.of(primitiveOrBox));
  }

  static Class<?> boxOf(Class<?> primitive) {
    return MethodType.methodType(primitive).wrap().returnType();
  }

  static boolean isBox(Class<?> type) {
    return !type.isPrimitive() && MethodType.methodType(type).hasWrappers();
  }

  /** Boxes, unboxes or widens, as a lambda's arguments and result are. */
  static Symbol adapt(Symbol symbol, Class<?> from, Class<?> to) {
    if (symbol instanceof Symbol.Sign && to == int.class) {
      return symbol;
    }
    if (to.isPrimitive()) {
      return new Symbol.Scalar(convert(valueOf(symbol), to));
    }
    return from.isPrimitive()
        ? new Symbol.Box(boxOf(from), convert(valueOf(symbol), from))
        : symbol;
  }

  /** The value of a field or an element that has not been assigned. */
  static Symbol zero(FunctionBuilder builder, Class<?> type) {
    return type.isPrimitive()
        ? new Symbol.Scalar(convert(builder.constant(ScalarType.I32, 0), type))
        : Symbol.Null.NULL;
  }

  /** The canonical bits of a box, in its own type. */
  static long bitsOf(Object box) {
    return switch (box) {
      case Long whole -> whole;
      case Double real -> ScalarType.F64.bitsOf(real);
      case Float real -> ScalarType.F32.bitsOf(real);
      case Boolean truth -> truth ? 1 : 0;
      case Character letter -> letter;
      default -> ((Number) box).longValue();
    };
  }
}
