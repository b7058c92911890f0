package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Applies an operator to any values, as Python's dispatch does. */
public final class Operators {
  private Operators() {}

  public static Object binary(Operator operator, Object left, Object right) {
    if (!operator.isComparison()) {
      return overloadable(operator, left, right);
    }
    return switch (operator) {
      case IS -> identical(left, right);
      case IS_NOT -> !identical(left, right);
      case IN -> Values.object(right).contains(left);
      case NOT_IN -> !Values.object(right).contains(left);
      default -> overloadable(operator, left, right);
    };
  }

  /** The value that {@code left op= right} binds. */
  public static Object augmented(Operator operator, Object left, Object right) {
    boolean updated = left instanceof PyObject object && object.updateInPlace(operator, right);
    return updated ? left : binary(operator, left, right);
  }

  public static Object prefix(PrefixOperator operator, Object operand) {
    Object result =
        Numbers.isReal(operand)
            ? prefixOfReal(operator, operand)
            : Values.object(operand).prefix(operator);
    if (result == null) {
      throw ErrorClass.TYPE.error(
          "bad operand type for "
              + operator.description()
              + ": '"
              + Values.typeName(operand)
              + "'");
    }
    return result;
  }

  /** Whether a comparison is true. */
  public static boolean holds(Operator comparison, Object left, Object right) {
    return Values.isTrue(binary(comparison, left, right));
  }

  /** Equality as containers see it: an object is equal to itself, even NaN. */
  public static boolean equal(Object left, Object right) {
    return identical(left, right) || holds(Operator.EQUAL, left, right);
  }

  private static Object overloadable(Operator operator, Object left, Object right) {
    Object result = null;
    if (left instanceof PyObject object) {
      result = object.binary(operator, left, right);
    } else if (Numbers.isReal(left) && Numbers.isReal(right)) {
      result = ofReals(operator, left, right);
    } else if (left instanceof String text) {
      result = new Strings(text).binary(operator, left, right);
    }
    if (result == null) {
      result = Values.object(right).binary(operator, left, right);
    }
    return result == null ? undefined(operator, left, right) : result;
  }

  private static @Nullable Object ofReals(Operator operator, Object left, Object right) {
    if (left instanceof Long a && right instanceof Long b) {
      return Ints.apply(operator, a, b);
    }
    if (left instanceof Double || right instanceof Double) {
      return Floats.apply(operator, left, right);
    }
    Object result = Ints.apply(operator, Numbers.toBigInteger(left), Numbers.toBigInteger(right));
    boolean bitwise =
        operator == Operator.AND || operator == Operator.OR || operator == Operator.XOR;
    boolean staysBool = bitwise && left instanceof Boolean && right instanceof Boolean;
    return staysBool && result != null ? Values.isTrue(result) : result;
  }

  private static @Nullable Object prefixOfReal(PrefixOperator operator, Object operand) {
    if (operand instanceof Double real) {
      return switch (operator) {
        case NEGATE -> -real;
        case PLUS -> real;
        case ABSOLUTE -> Math.abs(real);
        case INVERT -> null;
      };
    }
    if (operator == PrefixOperator.NEGATE
        && operand instanceof Long small
        && small != Long.MIN_VALUE) {
      return -small;
    }
    BigInteger whole = Numbers.toBigInteger(operand);
    return Numbers.normalize(
        switch (operator) {
          case NEGATE -> whole.negate();
          case PLUS -> whole;
          case ABSOLUTE -> whole.abs();
          case INVERT -> whole.not();
        });
  }

  @SuppressWarnings("ReferenceEquality") // Python's 'is'
  private static boolean identical(Object left, Object right) {
    if (left instanceof PyType first && right instanceof PyType second) {
      return first.name().equals(second.name());
    }
    return left instanceof PyObject ? left == right : left.equals(right);
  }

  private static boolean undefined(Operator operator, Object left, Object right) {
    if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
      return left.equals(right) == (operator == Operator.EQUAL);
    }
    throw ErrorClass.TYPE.error(
        "unsupported operand type(s) for %s: '%s' and '%s'"
            .formatted(operator.symbol(), Values.typeName(left), Values.typeName(right)));
  }
}
