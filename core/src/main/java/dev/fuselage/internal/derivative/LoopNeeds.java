package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * Which parameters of a loop's body each of its results needs. It is worked out once for each body,
 * as iterating over nested loops would take time that is exponential in their depth.
 */
final class LoopNeeds {
  private final List<BitSet> ofResults;
  private final BitSet ofEffects = new BitSet();

  private LoopNeeds(ScalarFunction body, Map<ScalarFunction, LoopNeeds> known) {
    List<BitSet> ofValues = new ArrayList<>();
    for (Instruction instruction : body.instructions()) {
      Instruction user = instruction;
      BitSet ends = new BitSet();
      if (instruction.operation() instanceof Operation.LoopResult(int index)) {
        user = body.instruction(instruction.input(0));
        ends.set(1 + index);
      }
      BitSet parameters = new BitSet();
      if (instruction.operation() instanceof Operation.Parameter(int index)) {
        parameters.set(index);
      }
      for (int which : inputsOf(user, ends, known).stream().toArray()) {
        parameters.or(ofValues.get(user.input(which)));
      }
      ofValues.add(parameters);
      if (instruction.hasEffect()) {
        ofEffects.or(parameters);
      }
    }
    this.ofResults = body.results().stream().map(ofValues::get).toList();
  }

  /**
   * The inputs that an instruction needs. A loop needs those that its effects, its end and some of
   * its final states do, which are numbered as the body's results.
   */
  static BitSet inputsOf(
      Instruction instruction, BitSet ends, Map<ScalarFunction, LoopNeeds> known) {
    BitSet inputs = new BitSet();
    if (!(instruction.operation() instanceof Operation.Loop(ScalarFunction body))) {
      inputs.set(0, instruction.inputs().size());
      return inputs;
    }
    LoopNeeds needs = known.get(body);
    if (needs == null) {
      needs = new LoopNeeds(body.asWritten(), known);
      known.put(body, needs);
    }
    inputs.set(0);
    inputs.or(ends);
    inputs.or(needs.ofEffects);
    for (int before = 0; before < inputs.cardinality(); ) {
      before = inputs.cardinality();
      inputs.get(0, needs.ofResults.size()).stream()
          .mapToObj(needs.ofResults::get)
          .forEach(inputs::or);
    }
    return inputs;
  }
}
