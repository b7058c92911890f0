package dev.fuselage.internal.cpu.code;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/**
 * A function and how it gets its arguments, which is all that generated code depends on.
 *
 * @param takesRows whether one call runs several rows
 */
record Signature(ScalarFunction function, List<Mode> modes, boolean takesRows) {
  int stateCount() {
    int count = 0;
    while (count < modes.size() && modes.get(modes.size() - 1 - count).isState()) {
      count++;
    }
    return count;
  }

  int ringLength() {
    return modes
        .getLast()
        .ringLength(function.parameters().subList(modes.size() - stateCount(), modes.size()));
  }

  /** The results that are not state, each of which has a register after the parameters'. */
  int outputCount() {
    return function.results().size() - stateCount();
  }

  int registerCount() {
    return modes.size() + outputCount();
  }

  /** A measure of its code, as in {@link SplitFunction#sizeOf}. */
  long size() {
    return SplitFunction.sizeOf(function) + 10L * registerCount();
  }

  ScalarType registerType(int register) {
    return register < modes.size()
        ? function.parameters().get(register)
        : function.resultTypes().get(register - modes.size());
  }

  /** For each instruction, whether its value is the same in every lane. */
  boolean[] uniformValues() {
    boolean[] uniform = new boolean[function.instructions().size()];
    for (int i = 0; i < uniform.length; i++) {
      Instruction instruction = function.instruction(i);
      Operation operation = instruction.operation();
      uniform[i] =
          operation instanceof Operation.Parameter parameter
              ? modes.get(parameter.index()) == Mode.UNIFORM
              : !(operation instanceof Operation.Guarded);
      for (int input : instruction.inputs()) {
        uniform[i] &= uniform[input];
      }
    }
    return uniform;
  }

  // Written out because a record's own methods are linked on first use, which delays first results.
  @Override
  public boolean equals(Object other) {
    return other instanceof Signature that
        && function.equals(that.function)
        && modes.equals(that.modes)
        && takesRows == that.takesRows;
  }

  @Override
  public int hashCode() {
    return function.hashCode() * 31 + modes.hashCode() + (takesRows ? 1 : 0);
  }
}
