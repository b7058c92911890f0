package dev.fuselage.internal.derivative;

import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Marker;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a value owes to the inputs that are differentiated.
 *
 * @param bits those of the value that follow the inputs' significands. A float has all or none. An
 *     integer has some only if it was made from a float's bits; signs, exponents and conversions
 *     are piecewise constant
 * @param refusal why its derivative is unknown, if it is. That matters only if a result needs it
 */
record Influence(long bits, @Nullable String refusal) {
  static final Influence NONE = new Influence(0, null);
  static final Influence FULL = new Influence(-1, null);

  static Influence refusedAt(Instruction instruction, String reason) {
    String place = instruction.place();
    return new Influence(-1, place == null ? reason : reason + ", in the lambda at " + place);
  }

  void requireRule() {
    if (refusal != null) {
      throw new NotDifferentiableException(refusal);
    }
  }

  boolean exists() {
    return bits != 0;
  }

  /** Both together, which is this very one if the other adds nothing. */
  Influence and(Influence other) {
    boolean addsNothing = (other.bits & ~bits) == 0 && (refusal != null || other.refusal == null);
    return addsNothing
        ? this
        : new Influence(bits | other.bits, refusal != null ? refusal : other.refusal);
  }

  /** The influence on a pure instruction, from those on its inputs. */
  static Influence on(ScalarFunction function, Instruction instruction, List<Influence> inputs) {
    Influence total = NONE;
    for (int which = 0; which < inputs.size(); which++) {
      Influence input = inputs.get(which);
      if (input.exists() && instruction.type() != ScalarType.BOOL) {
        total =
            total.and(
                instruction.type().isFloat()
                    ? input.onFloat(function, instruction, which)
                    : input.onInteger(function, instruction, which));
      }
    }
    return total;
  }

  private Influence onFloat(ScalarFunction function, Instruction instruction, int which) {
    if (!function.instruction(instruction.input(which)).type().isFloat()
        && !Partials.isZero(instruction, which)) {
      return refusedAt(
          instruction, "a float that is made from the bits of another has no derivative");
    }
    try {
      return ChainRule.hasSlope(function, instruction, which) ? this : NONE;
    } catch (NotDifferentiableException unknown) {
      return and(refusedAt(instruction, String.valueOf(unknown.getMessage())));
    }
  }

  private Influence onInteger(ScalarFunction function, Instruction instruction, int which) {
    if (instruction.operation() instanceof Operation.Call(Routine routine)
        && routine.meaning() == Marker.DETACHED) {
      return NONE;
    }
    ScalarType from = function.instruction(instruction.input(which)).type();
    long moved =
        !from.isFloat()
            ? movedBits(function, instruction, which)
            : instruction.operation() == Primitive.BITCAST ? significandOf(from) : 0;
    long kept = instruction.type().canonical(moved);
    return kept == 0 ? NONE : new Influence(kept, refusal);
  }

  private long movedBits(ScalarFunction function, Instruction instruction, int which) {
    if (instruction.operation() == Primitive.SELECT
        || instruction.operation() == Primitive.CONVERT
        || instruction.operation() == Primitive.XOR) {
      return bits;
    }
    if (instruction.inputs().size() != 2
        || !(function.instruction(instruction.input(1 - which)).operation()
            instanceof Operation.Constant(long other))) {
      return -1;
    }
    return switch (instruction.operation()) {
      case Primitive.AND -> bits & other;
      case Primitive.OR -> bits & ~other;
      case Primitive primitive when primitive == Primitive.SHIFT_RIGHT && which == 0 ->
          bits >> (other & (instruction.type().bitSize() - 1));
      default -> -1;
    };
  }

  private static long significandOf(ScalarType type) {
    int width = type == ScalarType.F64 ? 52 : type == ScalarType.F32 ? 23 : 10;
    return (1L << width) - 1;
  }
}
