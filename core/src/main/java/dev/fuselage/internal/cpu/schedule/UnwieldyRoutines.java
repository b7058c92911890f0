package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.cpu.emit.VectorNeeds;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/** Writes out each routine that could not be one vector stage, so that its parts can be. */
final class UnwieldyRoutines implements Rewriting.Rule {
  @Override
  public boolean matches(ScalarFunction function, Instruction instruction) {
    return instruction.operation() instanceof Operation.Call(Routine routine)
        && VectorNeeds.of(routine.function()).lanes() == 1;
  }

  @Override
  public Value replace(Instruction instruction, List<Value> inputs) {
    Routine routine = ((Operation.Call) instruction.operation()).routine();
    // The routines that it calls may be unwieldy too.
    ScalarFunction body = Rewriting.apply(this, routine.function());
    return inputs.getFirst().builder().inline(body, inputs).getFirst();
  }
}
