package dev.fuselage.internal.ufunc;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;

/** An operand of an element-wise function, before promotion has given it a dtype. */
public sealed interface Operand permits Literal, Operand.ComplexLiteral, Operand.Values {

  /** Takes anything that {@link Arguments#array} does. */
  static Operand of(Object operand) {
    if (operand instanceof ArrayHandle array) {
      return new Values(array);
    }
    if (operand instanceof Complex number) {
      return new ComplexLiteral(number);
    }
    Literal literal = Literal.of(operand);
    return literal != null ? literal : new Values(Arguments.array(operand));
  }

  /** What promotion sees of it. */
  OperandType type();

  /** It as an array of {@code dtype}, which may be the operand itself. */
  NdArray as(DType dtype);

  /** A complex number, which is weak as Python's is. */
  record ComplexLiteral(Complex value) implements Operand {
    @Override
    public OperandType type() {
      return new OperandType(DType.COMPLEX128, true);
    }

    @Override
    public NdArray as(DType dtype) {
      if (dtype == DType.BOOL || dtype.kind() == DType.Kind.STRUCT) {
        return as(DType.COMPLEX128).astype(dtype);
      }
      if (!dtype.isComplex()) {
        throw new DTypeException("cannot convert " + value + " to " + dtype);
      }
      ScalarType part = DTypes.scalar(dtype.realType());
      return Constants.of(dtype, new long[] {part.bitsOf(value.real()), part.bitsOf(value.imag())});
    }
  }

  /** An array, which is weak if it stands for a number in a traced function. */
  record Values(ArrayHandle array) implements Operand {
    @Override
    public OperandType type() {
      return new OperandType(array.dtype(), array.isWeak());
    }

    @Override
    public NdArray as(DType dtype) {
      return Casts.to(array, dtype);
    }
  }
}
