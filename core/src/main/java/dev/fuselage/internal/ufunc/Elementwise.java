package dev.fuselage.internal.ufunc;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.type.DType;
import java.util.Arrays;

/** Applies element functions to broadcast operands, with NumPy's promotion. */
public final class Elementwise {
  private Elementwise() {}

  /** A new lazy array. It is weak if it stands for arithmetic on a traced function's numbers. */
  public static NdArray apply(ElementFunction function, Object... given) {
    if (given.length != function.arity()) {
      throw new DTypeException(
          function.name() + " takes " + function.arity() + " operands, not " + given.length);
    }
    if (function instanceof Builtin builtin
        && builtin.plainOverload(given) instanceof Overload plain) {
      return Forms.map(plain.result(), plain.function(), plain.arraysOf(given));
    }
    Operand[] operands = new Operand[given.length];
    boolean allWeak = true;
    boolean anyArray = false;
    for (int i = 0; i < given.length; i++) {
      operands[i] = Operand.of(given[i]);
      allWeak &= operands[i].type().weak();
      anyArray |= operands[i] instanceof Operand.Values;
    }
    ArrayHandle result =
        function == Builtin.POWER
            ? Powers.raise(operands[0], operands[1])
            : map(function, operands);
    return allWeak && anyArray && function instanceof Builtin && result.dtype() != DType.BOOL
        ? result.weak()
        : result;
  }

  /** Applies the built-in that NumPy calls {@code name}. */
  public static NdArray apply(String name, Object... operands) {
    return apply(Builtin.named(name), operands);
  }

  /** The form of {@code function} that these operands call for. */
  public static Overload overload(ElementFunction function, Operand... operands) {
    OperandType[] types = new OperandType[operands.length];
    for (int i = 0; i < types.length; i++) {
      types[i] = operands[i].type();
    }
    return function.overload(Arrays.asList(types));
  }

  static ArrayHandle map(ElementFunction function, Operand... operands) {
    if (function instanceof Builtin builtin
        && WideStructs.apply(builtin, operands) instanceof ArrayHandle result) {
      return result;
    }
    if (function instanceof Builtin builtin && builtin.compares()) {
      operands[0] = comparable(operands[0], operands[1]);
      operands[1] = comparable(operands[1], operands[0]);
    }
    Overload overload = overload(function, operands);
    NdArray[] arrays = new NdArray[operands.length];
    for (int i = 0; i < arrays.length; i++) {
      arrays[i] = operands[i].as(overload.parameters().get(i));
    }
    return function instanceof Builtin
        ? Forms.map(overload.result(), overload.function(), Arrays.asList(arrays))
        : overload.map(Arrays.asList(arrays));
  }

  /** An integer beyond the other operand's range compares with it as an infinity does. */
  private static Operand comparable(Operand operand, Operand other) {
    DType dtype = other.type().dtype();
    if (!dtype.isInteger() || !operand.type().weak() || !operand.type().dtype().isInteger()) {
      return operand;
    }
    return switch (operand) {
      case Literal number when number.fits(dtype) -> number;
      case Literal number ->
          new Literal(Math.copySign(Double.POSITIVE_INFINITY, number.value().doubleValue()));
      case Operand.ComplexLiteral number -> number;
      // A traced number may be anything, so it keeps its 64 bits.
      case Operand.Values(ArrayHandle traced) -> new Operand.Values(traced.view(traced.layout()));
    };
  }
}
