package dev.fuselage.script.internal.compile;

import dev.fuselage.Ufunc;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.element.ElementOperation;
import dev.fuselage.internal.element.ElementType;
import dev.fuselage.internal.element.ElementUfunc;
import dev.fuselage.script.internal.numpy.UfuncValue;
import dev.fuselage.script.internal.value.Floats;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.PrefixOperator;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/** Code for operators: NumPy's if either operand is NumPy's, and otherwise Python's. */
final class Arithmetic {
  private static final ElementType INT = ElementType.PLAIN_INT;
  private static final ElementType FLOAT = ElementType.PLAIN_FLOAT;

  private Arithmetic() {}

  static Value binary(Operator operator, Value left, Value right) {
    if (operator == Operator.MATMUL) {
      return LineRules.dot(left, right);
    }
    Ufunc ufunc =
        switch (operator) {
          case IS, IS_NOT, IN, NOT_IN -> throw new Refusal("uses '" + operator.symbol() + "'");
          default -> UfuncValue.of(operator).ufunc();
        };
    if (!isPlain(left) || !isPlain(right)) {
      return ufunc(ElementUfunc.of(ufunc), List.of(left, right));
    }
    if (left.element() == FLOAT || right.element() == FLOAT) {
      return operator.isComparison()
          ? plain(ufunc, exactFloat(left), exactFloat(right))
          : ofFloats(operator, ufunc, Casts.toFloat(left), Casts.toFloat(right));
    }
    return switch (operator) {
      case AND, OR, XOR -> plain(ufunc, left, right); // of two bools, it is a bool
      default -> ofInts(operator, ufunc, Casts.toInt(left), Casts.toInt(right));
    };
  }

  static Value prefix(PrefixOperator operator, Value operand) {
    UfuncValue function = UfuncValue.of(operator);
    if (!isPlain(operand)) {
      return ufunc(function.onElements(), List.of(operand));
    }
    if (operand.element() == FLOAT) {
      return plain(function.ufunc(), operand);
    }
    Value whole = Casts.toInt(operand);
    return switch (operator) {
      case NEGATE -> new Value.Called(Math.class, "negateExact", INT, whole);
      case ABSOLUTE -> new Value.Called(Math.class, "absExact", INT, whole);
      case PLUS, INVERT -> plain(function.ufunc(), whole);
    };
  }

  /** A ufunc, whose result is a NumPy scalar, or a line if an operand is an array. */
  static Value ufunc(ElementUfunc ufunc, List<Value> operands) {
    ElementOperation operation = operation(ufunc, operands);
    List<Value> used = operands.subList(0, operation.arity());
    return operands.getFirst().isArray() || operands.getLast().isArray()
        ? LineRules.map(operation, used)
        : applied(operation, used);
  }

  /** What a ufunc does to each element of these operands. */
  static ElementOperation operation(ElementUfunc ufunc, List<Value> operands) {
    ElementType first = elementsOf(operands.getFirst());
    ElementType second = elementsOf(operands.getLast());
    try {
      return operands.getLast() instanceof Value.Literal constant
          ? ufunc.withConstant(first, second, constant.bits())
          : ufunc.on(first, second);
    } catch (DTypeException undefined) {
      throw new Refusal("has an operation that is not defined on its types");
    }
  }

  /** An operation on scalars that have yet to be converted. */
  static Value applied(ElementOperation operation, List<Value> operands) {
    List<Value> converted = new ArrayList<>();
    for (int i = 0; i < operation.arity(); i++) {
      converted.add(Casts.convert(operands.get(i), operation.parameter(i)));
    }
    return new Value.Applied(operation, converted);
  }

  /** A ufunc that gives what Python's own operator does, with its result as Python's number. */
  static Value plain(Ufunc ufunc, Value... operands) {
    Value result = ufunc(ElementUfunc.of(ufunc), List.of(operands));
    DType dtype = result.element().dtype();
    return result.as(dtype.isFloat() ? FLOAT : dtype.isInteger() ? INT : ElementType.PLAIN_BOOL);
  }

  private static boolean isPlain(Value operand) {
    return elementsOf(operand).isPlain();
  }

  private static ElementType elementsOf(Value operand) {
    return operand.isArray() ? operand.array().element() : operand.element();
  }

  private static Value ofInts(Operator operator, Ufunc ufunc, Value a, Value b) {
    return switch (operator) {
      case ADD -> new Value.Called(Math.class, "addExact", INT, a, b);
      case SUBTRACT -> new Value.Called(Math.class, "subtractExact", INT, a, b);
      case MULTIPLY -> new Value.Called(Math.class, "multiplyExact", INT, a, b);
      case FLOOR_DIVIDE -> new Value.Called(Math.class, "floorDivExact", INT, a, b);
      case MODULO -> new Value.Called(Math.class, "floorMod", INT, a, b);
      case DIVIDE -> ofFloats(operator, ufunc, exactFloat(a), exactFloat(b));
      case POWER ->
          b instanceof Value.Literal exponent && exponent.bits() < 0
              ? ofFloats(operator, ufunc, Casts.toFloat(a), Casts.toFloat(b))
              : Checked.call("power", INT, a, b);
      case LEFT_SHIFT -> Checked.call("shiftLeft", INT, a, b);
      case RIGHT_SHIFT -> Checked.call("shiftRight", INT, a, b);
      default -> plain(ufunc, a, b);
    };
  }

  private static Value ofFloats(Operator operator, Ufunc ufunc, Value a, Value b) {
    return switch (operator) {
      case DIVIDE -> new Value.Called(Floats.class, "divide", FLOAT, a, b);
      case FLOOR_DIVIDE -> new Value.Called(Floats.class, "floorDivide", FLOAT, a, b);
      case MODULO -> new Value.Called(Floats.class, "modulo", FLOAT, a, b);
      case POWER -> Checked.call("power", FLOAT, a, b);
      default -> plain(ufunc, a, b);
    };
  }

  /** Python compares and divides ints exactly, which floats can do only for the smaller ones. */
  private static Value exactFloat(Value number) {
    return Casts.toFloat(
        number.element() == INT ? Casts.within(number, -(1L << 53), 1L << 53) : number);
  }
}
