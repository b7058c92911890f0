package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;
import java.util.Map;

/**
 * No vector unit divides integers, so this rewrites their quotients in floats. Moving the dividend
 * half a unit away from zero keeps the rounded quotient on the right side of every whole number,
 * provided the float has three digits to spare. A divisor that all lanes share then costs one
 * reciprocal.
 */
final class IntegerDivision implements Rewriting.Rule {
  private static final long EXACT_IN_DOUBLES = 1L << 50;
  private static final Map<ScalarType, Routine> PLAIN =
      Map.of(ScalarType.I64, plain(ScalarType.I64), ScalarType.U64, plain(ScalarType.U64));

  @Override
  public boolean matches(ScalarFunction function, Instruction instruction) {
    return (instruction.operation() == Primitive.DIV || instruction.operation() == Primitive.REM)
        && instruction.type().isInteger();
  }

  @Override
  public Value replace(Instruction instruction, List<Value> inputs) {
    return divide(instruction.operation() == Primitive.REM, inputs.get(0), inputs.get(1));
  }

  private static Value divide(boolean wantsRest, Value a, Value b) {
    ScalarType type = a.type();
    ScalarType real = type.byteSize() < Integer.BYTES ? ScalarType.F32 : ScalarType.F64;
    // A uint64 that looks negative is rare, or else a divisor that leaves a quotient of 0 either
    // way.
    Value x = (type == ScalarType.U64 ? a.bits() : a).to(real);
    Value y =
        type == ScalarType.U64
            ? b.bits().lt(0).select(x.like(Double.MAX_VALUE), b.bits().to(real))
            : b.to(real);
    Value nudged = x.add(type.isSigned() ? x.like(0.5).copySign(x) : x.like(0.5));
    Value ratio = nudged.mul(b.eq(0).select(y, y.like(1).div(y)));
    Value quotient =
        (type.byteSize() < Integer.BYTES || type == ScalarType.I32
                ? ratio.to(ScalarType.I32)
                : toLong(ratio))
            .to(type);
    if (type == ScalarType.I32) {
      quotient = b.eq(-1).select(a.neg(), quotient); // the conversion would not wrap
    } else if (PLAIN.get(type) instanceof Routine plain) {
      Value tooLarge =
          type.isSigned()
              ? a.add(EXACT_IN_DOUBLES).to(ScalarType.U64).ge(2 * EXACT_IN_DOUBLES)
              : a.ge(EXACT_IN_DOUBLES);
      quotient = a.builder().rarely(tooLarge, quotient, plain, a, b);
    }
    return wantsRest ? b.eq(0).select(b, a.sub(quotient.mul(b))) : quotient;
  }

  /** Truncates a double under 2^52, which the low digits of its sum with that power then hold. */
  private static Value toLong(Value ratio) {
    if (Simd.converts(ScalarType.F64, ScalarType.I64)) {
      return ratio.to(ScalarType.I64);
    }
    Value nearest = ratio.abs().add(0x1p52);
    Value roundedUp = nearest.sub(0x1p52).gt(ratio.abs());
    Value size =
        nearest.bits().sub(Double.doubleToRawLongBits(0x1p52)).sub(roundedUp.to(ScalarType.I64));
    return ratio.lt(0).select(size.neg(), size);
  }

  private static Routine plain(ScalarType type) {
    return new Routine(
        "divide_" + type,
        ScalarFunction.of(List.of(type, type), (f, x) -> List.of(x.get(0).div(x.get(1)))));
  }
}
