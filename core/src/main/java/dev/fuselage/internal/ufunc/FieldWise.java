package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.List;

/** The built-in ufuncs on dtypes of several fields. */
final class FieldWise {
  private FieldWise() {}

  static Overload overload(String name, List<OperandType> operands) {
    return switch (name) {
      case "where" -> where(OperandType.promote(operands.subList(1, 3)));
      case "equal" -> compare(OperandType.promote(operands), true);
      case "not_equal" -> compare(OperandType.promote(operands), false);
      default -> {
        boolean numbers =
            operands.stream().noneMatch(operand -> operand.dtype() instanceof StructType);
        Overload complex =
            numbers
                ? ComplexBuiltins.overload(name, OperandType.promote(operands), operands.size())
                : null;
        if (complex == null) {
          throw Typing.undefined(name, operands, "");
        }
        yield complex;
      }
    };
  }

  private static Overload where(DType dtype) {
    return Overload.of(
        List.of(DType.BOOL, dtype, dtype),
        dtype,
        (f, x) -> {
          int fields = x.size() / 2;
          List<Value> chosen = new ArrayList<>();
          for (int i = 1; i <= fields; i++) {
            chosen.add(x.getFirst().select(x.get(i), x.get(fields + i)));
          }
          return chosen;
        });
  }

  private static Overload compare(DType dtype, boolean wantEqual) {
    return Overload.of(
        List.of(dtype, dtype),
        DType.BOOL,
        (f, x) -> {
          int fields = x.size() / 2;
          Value equal = f.constant(true);
          for (int i = 0; i < fields; i++) {
            equal = equal.and(FloatBits.widen(x.get(i)).eq(FloatBits.widen(x.get(fields + i))));
          }
          return List.of(wantEqual ? equal : equal.not());
        });
  }
}
