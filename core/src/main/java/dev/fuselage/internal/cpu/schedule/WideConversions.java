package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * Composes the conversions that a vector unit narrower than AVX-512 lacks from those that it has.
 */
final class WideConversions implements Rewriting.Rule {
  @Override
  public boolean matches(ScalarFunction function, Instruction instruction) {
    if (instruction.operation() != Primitive.CONVERT) {
      return false;
    }
    ScalarType from = function.instruction(instruction.input(0)).type();
    ScalarType to = instruction.type();
    return from.isInteger() && (to.isInteger() || to == ScalarType.F64) && !Simd.converts(from, to);
  }

  @Override
  public Value replace(Instruction instruction, List<Value> inputs) {
    return instruction.type().isFloat()
        ? toDouble(inputs.getFirst())
        : inSteps(inputs.getFirst(), instruction.type());
  }

  private static Value inSteps(Value value, ScalarType to) {
    Value step = value;
    while (!Simd.converts(step.type(), to)) {
      // An int is near enough to everything, but for a byte in the shortest vectors.
      step =
          step.to(
              Simd.converts(step.type(), ScalarType.I32) && step.type().byteSize() != Integer.BYTES
                  ? ScalarType.I32
                  : ScalarType.I16);
    }
    return step.to(to);
  }

  /** Each half of the long becomes the low digits of a double, so only their sum is rounded. */
  private static Value toDouble(Value whole) {
    Value low = whole.and(0xffff_ffffL).or(Double.doubleToRawLongBits(0x1p52));
    Value high =
        whole.to(ScalarType.U64).shiftRight(32).xor(Double.doubleToRawLongBits(0x1p84 + 0x1p63));
    return high.bitcast(ScalarType.F64)
        .sub(0x1p84 + 0x1p63 + 0x1p52)
        .add(low.bitcast(ScalarType.F64));
  }
}
