package dev.fuselage.internal.ufunc;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.codec.Codecs;
import dev.fuselage.type.Casting;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Makes arrays of what the public API takes as an {@code Object}. */
public final class Arguments {
  private Arguments() {}

  /** An array as it is, or else a copy of a number, a Java array or a list, nested to any depth. */
  public static ArrayHandle array(Object data) {
    if (Objects.requireNonNull(data, "an operand is null") instanceof ArrayHandle array) {
      return array;
    }
    if (data instanceof Boolean truth) {
      return Forms.constant(DType.BOOL, truth ? 1 : 0);
    }
    if (Literal.of(data) instanceof Literal number) {
      return ArrayHandle.of(number.as(number.dtype()));
    }
    return Codecs.decoded(data) instanceof ArrayHandle decoded
        ? decoded
        : NestedData.copy(data, null);
  }

  /** The same in {@code dtype}. Arrays are cast to it, but plain numbers must be in its range. */
  public static NdArray array(Object data, DType dtype) {
    if (data instanceof ArrayHandle array) {
      return Casts.to(array, dtype);
    }
    if (Literal.of(data) instanceof Literal number) {
      return number.as(dtype);
    }
    return switch (Codecs.decoded(Objects.requireNonNull(data, "a value is null"))) {
      case Boolean truth -> new Literal(truth ? 1L : 0L).as(dtype);
      case NdArray array -> Casts.to(array, dtype);
      case Number _, Complex _ -> Operand.of(data).as(dtype);
      default -> NestedData.copy(data, dtype);
    };
  }

  /** Real values in float64; {@code what} names them if they are complex or structs. */
  public static NdArray float64(Object data, String what) {
    NdArray array =
        Literal.of(data) instanceof Literal number ? number.as(DType.FLOAT64) : array(data);
    Casts.require(array.dtype(), DType.FLOAT64, Casting.SAFE, what);
    return Casts.to(array, DType.FLOAT64);
  }

  /** NumPy's {@code result_type}, of dtypes and operands. */
  public static DType resultType(Object... operands) {
    if (operands.length == 0) {
      throw new IllegalArgumentException("at least one array or dtype is required");
    }
    List<OperandType> types = new ArrayList<>();
    for (Object operand : operands) {
      types.add(
          operand instanceof DType dtype ? OperandType.strong(dtype) : Operand.of(operand).type());
    }
    return OperandType.promote(types);
  }
}
