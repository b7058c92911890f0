package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementType;
import dev.fuselage.script.internal.builtin.Builtins;
import dev.fuselage.script.internal.builtin.FloatFunctions;
import dev.fuselage.script.internal.numpy.ScalarTypes;
import dev.fuselage.script.internal.numpy.UfuncValue;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.PrefixOperator;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rules of the built-in functions, ufuncs and classes that can be compiled. */
final class FunctionRules {
  private FunctionRules() {}

  /** The rule for a call with so many positional arguments, or null if there is none. */
  static @Nullable Rule of(Object callee, int count) {
    if (callee instanceof UfuncValue function) {
      // An operation on elements has at most two operands.
      return function.ufunc().arity() == count && count <= 2
          ? operands -> Arithmetic.ufunc(function.onElements(), operands)
          : null;
    }
    if (ScalarTypes.dtypeOf(callee) instanceof DType dtype) {
      return count == 1 && ElementType.of(dtype) instanceof ElementType type
          ? x -> Casts.convert(x.getFirst(), type)
          : null;
    }
    if (Builtins.nameOf(callee) instanceof String name) {
      return count == 1
          ? builtin(name)
          : count == 2 && name.equals("pow") ? Rules.of(Operator.POWER) : null;
    }
    if (Callees.mathName(callee) instanceof String name) {
      return count == 1 ? unaryMath(name) : count == 2 ? binaryMath(name) : null;
    }
    return null;
  }

  private static @Nullable Rule builtin(String name) {
    return switch (name) {
      case "len" -> x -> Subscripts.extent(x.getFirst(), 0);
      case "abs" -> Rules.of(PrefixOperator.ABSOLUTE);
      case "bool" -> x -> Casts.truth(x.getFirst());
      case "int" -> x -> Casts.toInt(x.getFirst());
      case "float" -> x -> Casts.toFloat(x.getFirst());
      case "round" -> rounding("rint");
      default -> null;
    };
  }

  private static @Nullable Rule unaryMath(String name) {
    return switch (name) {
      case "floor", "ceil" -> rounding(name);
      case "trunc" -> builtin("int");
      case "isnan" -> test("isNaN");
      case "isinf" -> test("isInfinite");
      case "isfinite" -> test("isFinite");
      default ->
          FloatFunctions.unary(name) instanceof Object function
              ? finite(DoubleUnaryOperator.class, function)
              : null;
    };
  }

  private static @Nullable Rule binaryMath(String name) {
    return FloatFunctions.binary(name) instanceof Object function
        ? finite(DoubleBinaryOperator.class, function)
        : null;
  }

  /** An integer as it is, or a float through a method of {@link Math}. */
  private static Rule rounding(String method) {
    return operands -> {
      Value x = operands.getFirst();
      return Casts.toInt(
          x.element().dtype().isFloat()
              ? new Value.Called(Math.class, method, ElementType.PLAIN_FLOAT, Casts.toFloat(x))
              : x);
    };
  }

  private static Rule test(String method) {
    return x ->
        new Value.Called(Double.class, method, ElementType.PLAIN_BOOL, Casts.toFloat(x.getFirst()));
  }

  /**
   * Whether a result that is not finite is an error depends on more, and is for the interpreter.
   */
  private static Rule finite(Class<?> face, Object function) {
    return operands -> {
      List<Value> floats = new ArrayList<>();
      for (Value operand : operands) {
        floats.add(Casts.toFloat(operand));
      }
      Value result =
          new Value.Called(
              face, function, "applyAsDouble", Type.Scalar.of(ElementType.PLAIN_FLOAT), floats);
      return Checked.call("finite", ElementType.PLAIN_FLOAT, result);
    };
  }
}
