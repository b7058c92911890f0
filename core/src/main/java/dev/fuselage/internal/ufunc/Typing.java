package dev.fuselage.internal.ufunc;

import dev.fuselage.error.DTypeException;
import dev.fuselage.type.DType;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The rules by which a built-in ufunc picks the dtypes that it computes in. */
enum Typing {
  /** The operands' common dtype. */
  ANY,
  /** The common dtype, which must not be bool. */
  NOT_BOOL,
  /** The common dtype, with bool as int8. */
  NUMBER,
  /** The common dtype, which must be bool or an integer. */
  BITS,
  /** The common dtype, which must be an integer; bool counts as int8. */
  SHIFT,
  /** The common dtype, which must be an integer. */
  INTEGER,
  /** The narrowest float that holds every operand. */
  FLOAT,
  /** The narrowest of float32 and float64 that holds every operand, as in SciPy. */
  SINGLE_OR_WIDER,
  /** Float64, unless the common dtype is float32. */
  DOUBLE_UNLESS_SINGLE,
  /** The common dtype if it is a float, or else float64. */
  QUOTIENT,
  /** Always float64. */
  DOUBLE,
  /** Always bool. */
  LOGIC,
  /** The common dtype, except that int64 and uint64 meet as they are. */
  COMPARISON,
  /** A float and an integer. */
  SCALING,
  /** A bool, and the common dtype of the others. */
  CHOICE;

  /** The dtype that each operand is cast to. */
  List<DType> parameters(String name, List<OperandType> operands) {
    List<DType> parameters = choose(operands);
    if (parameters == null) {
      throw undefined(
          name,
          operands,
          this == NOT_BOOL ? "; use a logical function, or astype to a number" : "");
    }
    return parameters;
  }

  static DTypeException undefined(String name, List<OperandType> operands, String hint) {
    StringJoiner dtypes = new StringJoiner(" and ");
    for (OperandType operand : operands) {
      dtypes.add(operand.dtype().name());
    }
    return new DTypeException(name + " is not defined on " + dtypes + hint);
  }

  private @Nullable List<DType> choose(List<OperandType> operands) {
    DType common = OperandType.promote(this == CHOICE ? operands.subList(1, 3) : operands);

    int count = operands.size();
    DType number = common == DType.BOOL ? DType.INT8 : common;
    return switch (this) {
      case ANY -> Collections.nCopies(count, common);
      case NOT_BOOL -> common == DType.BOOL ? null : Collections.nCopies(count, common);
      case NUMBER -> Collections.nCopies(count, number);
      case BITS -> common.isFloat() ? null : Collections.nCopies(count, common);
      case SHIFT -> common.isFloat() ? null : Collections.nCopies(count, number);
      case INTEGER -> common.isInteger() ? Collections.nCopies(count, common) : null;
      case FLOAT -> Collections.nCopies(count, narrowestFloat(operands, common));
      case SINGLE_OR_WIDER ->
          Collections.nCopies(count, narrowestFloat(operands, common).promote(DType.FLOAT32));
      case DOUBLE_UNLESS_SINGLE ->
          Collections.nCopies(count, common == DType.FLOAT32 ? common : DType.FLOAT64);
      case QUOTIENT -> Collections.nCopies(count, common.isFloat() ? common : DType.FLOAT64);
      case DOUBLE -> Collections.nCopies(count, DType.FLOAT64);
      case LOGIC -> Collections.nCopies(count, DType.BOOL);
      case COMPARISON -> compared(operands.get(0).dtype(), operands.get(1).dtype(), common);
      case SCALING -> scaled(operands.get(0), operands.get(1));
      case CHOICE -> List.of(DType.BOOL, common, common);
    };
  }

  /** Each operand counts alone: int8 with uint8 is float16, though their common int16 is not. */
  private static DType narrowestFloat(List<OperandType> operands, DType common) {
    DType narrowest = DType.FLOAT16;
    for (OperandType operand : operands) {
      narrowest = narrowest.promote(operand.weak() ? common : operand.dtype());
    }
    return narrowest;
  }

  private static List<DType> compared(DType left, DType right, DType common) {
    if (common.isFloat() && left.isInteger() && right.isInteger()) {
      return left == DType.UINT64
          ? List.of(DType.UINT64, DType.INT64)
          : List.of(DType.INT64, DType.UINT64);
    }
    return List.of(common, common);
  }

  private static @Nullable List<DType> scaled(OperandType x, OperandType exponent) {
    if (DType.INT64.promote(exponent.dtype()) != DType.INT64) {
      return null;
    }
    boolean plainInteger = x.weak() && x.dtype().isInteger() && !exponent.weak();
    return List.of(plainInteger ? DType.FLOAT16 : DType.FLOAT16.promote(x.dtype()), DType.INT64);
  }
}
