package dev.fuselage.internal.derivative;

import java.util.ArrayList;
import dev.fuselage.internal.scalar.Instruction;
import java.util.List;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;

/** Single passes through a loop's body. */
final class Passes {
  private Passes() {}

  /** The body's arguments for a state, after which there may be other values. */
  static List<Value> arguments(
      ScalarFunction body, List<Value> loopInputs, Value active, List<Value> state) {
    int places = body.results().size();
    List<Value> arguments = new ArrayList<>(List.of(active));
    arguments.addAll(state.subList(0, places - 1));
    arguments.addAll(loopInputs.subList(places, loopInputs.size()));
    return arguments;
  }

  /** The function for passes that have been made once, and so cannot fail. */
  static ScalarFunction unchecked(ScalarFunction function) {
    if (!function.hasEffect()) {
      return function;
    }
    return function.asWritten().replacingEach(
        (builder, instruction, inputs) -> {
          Value always = builder.constant(true);
          return switch (instruction.operation()) {
            case Operation.Fail _ -> always;
            case Operation.Loop(ScalarFunction body) -> {
              Operation loop = new Operation.Loop(unchecked(body));
              Instruction changed = new Instruction(loop, instruction.type(), instruction.inputs());
              yield builder.copy(changed, inputs, always, same -> same);
            }
            default -> builder.copy(instruction, inputs, always, same -> same);
          };
        });
  }
}
