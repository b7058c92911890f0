package dev.fuselage.internal.derivative;

import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a differential across one pure instruction. A slope is a number, so one rule serves both
 * directions.
 *
 * @param isMasked whether differentials may hold zeros that need {@link MaskedProducts}
 */
record ChainRule(boolean isMasked) {

  /**
   * Whether a float instruction varies with one of its float inputs.
   *
   * @throws NotDifferentiableException if that is not known
   */
  static boolean hasSlope(ScalarFunction function, Instruction instruction, int which) {
    if (instruction.operation() instanceof Operation.RareCall(Routine routine)) {
      throw new NotDifferentiableException(routine.name() + " has no derivative");
    }
    if (instruction.operation() instanceof Primitive || Partials.isZero(instruction, which)) {
      return !Partials.isZero(instruction, which);
    }
    FunctionBuilder scratch = new FunctionBuilder();
    List<Value> inputs = new ArrayList<>();
    for (int position : instruction.inputs()) {
      Instruction input = function.instruction(position);
      inputs.add(
          input.operation() instanceof Operation.Constant(long bits)
              ? scratch.fromBits(input.type(), bits)
              : scratch.parameter(input.type()));
    }
    return Partials.of(instruction, inputs, scratch.parameter(instruction.type()), which) != null;
  }

  /** The differential times the slope in one input. A conversion leaves its type to the caller. */
  @Nullable Differential across(
      Instruction instruction, List<Value> inputs, Value result, int which, Differential given) {
    return switch (instruction.operation()) {
      case Primitive.ADD, Primitive.CONVERT -> given;
      case Primitive.SUB -> which == 0 ? given : given.negated();
      case Primitive.SELECT ->
          Differential.where(which == 1 ? inputs.getFirst() : inputs.getFirst().not(), given);
      case Primitive.DIV -> quotient(given, inputs.getLast(), result, which);
      default -> {
        // A slope may have no derivative of its own.
        result.builder().setPlace(instruction.place());
        Value slope = Partials.of(instruction, inputs, result, which);
        if (slope == null) {
          yield null;
        }
        yield isChoice(instruction)
            ? Differential.where(slope.ne(0), new ChainRule(false).times(given, slope))
            : times(given, slope);
      }
    };
  }

  Differential times(Differential given, Value slope) {
    Value factor = slope.to(given.raw().type());
    if (factor.is(1) || factor.is(-1)) {
      return factor.is(1) ? given : given.negated();
    }
    return given.raw().is(1)
        ? given.scaledTo(factor)
        : scaled(given, given.raw().mul(factor), factor);
  }

  /** Whether the instruction gives one of its inputs, and so hides the others. */
  static boolean isChoice(Instruction instruction) {
    Operation operation = instruction.operation();
    return operation == Primitive.SELECT
        || operation == Primitive.MIN
        || operation == Primitive.MAX;
  }

  /** A divisor that a loop does not change is inverted once, before the loop. */
  private Differential quotient(Differential given, Value divisor, Value result, int which) {
    if (divisor.builder().isInLoop() && !divisor.builder().variesInLoop(divisor)) {
      Value inverse = divisor.like(1).div(divisor);
      return times(given, which == 0 ? inverse : result.mul(inverse.neg()));
    }
    return which == 0
        ? scaled(given, given.raw().div(divisor), divisor)
        : times(given, result.div(divisor).neg());
  }

  private Differential scaled(Differential given, Value product, Value factor) {
    return given.scaledTo(
        isMasked && !isOrdinary(factor) ? MaskedProducts.zeroWith(given.raw(), product) : product);
  }

  private static boolean isOrdinary(Value factor) {
    return factor.isConstant()
        && Double.isFinite(factor.type().toDouble(factor.constantBits()))
        && factor.type().toDouble(factor.constantBits()) != 0;
  }
}
