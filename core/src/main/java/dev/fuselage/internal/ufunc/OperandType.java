package dev.fuselage.internal.ufunc;

import dev.fuselage.type.DType;
import java.util.List;

/**
 * What promotion sees of an operand.
 *
 * @param weak whether it is a plain number, which has only a kind and takes the precision of the
 *     arrays beside it (NEP 50); its dtype is then the default one of that kind
 */
public record OperandType(DType dtype, boolean weak) {
  public static final OperandType WEAK_INTEGER = new OperandType(DType.INT64, true);
  public static final OperandType WEAK_FLOAT = new OperandType(DType.FLOAT64, true);

  public static OperandType strong(DType dtype) {
    return new OperandType(dtype, false);
  }

  /** NumPy's {@code result_type}, of one operand or more. */
  public static DType promote(List<OperandType> operands) {
    OperandType result = operands.getFirst();
    for (OperandType next : operands.subList(1, operands.size())) {
      result = result.with(next);
    }
    return operands.size() == 1 ? result.dtype.promote(result.dtype) : result.dtype;
  }

  private OperandType with(OperandType other) {
    if (weak != other.weak) {
      OperandType array = weak ? other : this;
      OperandType number = weak ? this : other;
      if (number.rank() <= array.rank()) {
        return array;
      }
      if (array.dtype.isFloat() && number.dtype.isComplex()) {
        return strong(array.dtype.promote(DType.COMPLEX64));
      }
    }
    return new OperandType(dtype.promote(other.dtype), weak && other.weak);
  }

  /** Bool, integer, float: a weak scalar never minds the sign or the width. */
  private int rank() {
    return (dtype.isInteger() ? DType.Kind.SIGNED : dtype.kind()).ordinal();
  }
}
