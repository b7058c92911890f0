package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Writes the bytecode of instructions, for one lane or for a vector of them. */
interface Emitter {
  /** Emits any instruction but a leaf or a loop's result. */
  Local compute(Instruction instruction, List<Local> inputs);

  /** Loads from the array and index that {@code place} pushes. */
  Local load(ScalarType type, Runnable place);

  void store(Local value, Runnable place);

  /** Sets variables all at once, so that one may take the old value of another. */
  void assign(List<? extends Local> variables, List<? extends Local> values);

  /** Emits a function's instructions, and gives its results. */
  default List<Local> inline(ScalarFunction function, List<? extends Local> arguments) {
    Local[] values = new Local[function.instructions().size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = emit(function.instruction(i), values, arguments::get);
    }
    return pick(values, function.results());
  }

  /** Emits one instruction, given the values of those before it. */
  default Local emit(Instruction instruction, Local[] values, IntFunction<Local> arguments) {
    Operation operation = instruction.operation();
    if (operation instanceof Operation.Parameter(int index)) {
      return arguments.apply(index);
    }
    if (operation instanceof Operation.Constant(long bits)) {
      return new Local.Literal(instruction.type(), bits);
    }
    if (operation instanceof Operation.LoopResult(int index)) {
      return ((Local.State) values[instruction.input(0)]).variables().get(index);
    }
    return compute(instruction, pick(values, instruction.inputs()));
  }

  static List<Local> pick(Local[] values, List<Integer> positions) {
    List<Local> picked = new ArrayList<>(positions.size());
    for (int position : positions) {
      picked.add(values[position]);
    }
    return picked;
  }
}
