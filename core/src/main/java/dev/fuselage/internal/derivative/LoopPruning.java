package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes out of loops the state that nothing needs, and the state that never changes. The sweeps
 * carry whatever might be wanted, and a builder drops only whole loops.
 */
public final class LoopPruning {
  private final ScalarFunction function;
  private final BitSet needed = new BitSet();
  private final BitSet neededResults;
  private final Map<Integer, LoopPruning> bodies = new HashMap<>();

  private LoopPruning(
      ScalarFunction function, BitSet neededResults, Map<ScalarFunction, LoopNeeds> known) {
    this.function = function;
    this.neededResults = neededResults;
    neededResults.stream().forEach(result -> needed.set(function.results().get(result)));
    Map<Integer, BitSet> neededEnds = new HashMap<>();
    for (int position = function.instructions().size() - 1; position >= 0; position--) {
      Instruction instruction = function.instruction(position);
      if (!needed.get(position) && !instruction.hasEffect()) {
        continue;
      }
      needed.set(position);
      BitSet inputs =
          LoopNeeds.inputsOf(instruction, neededEnds.getOrDefault(position, new BitSet()), known);
      if (instruction.operation() instanceof Operation.LoopResult(int index)) {
        neededEnds.computeIfAbsent(instruction.input(0), _ -> new BitSet()).set(1 + index);
      } else if (instruction.operation() instanceof Operation.Loop(ScalarFunction body)) {
        BitSet states = inputs.get(0, body.results().size());
        bodies.put(position, new LoopPruning(body.asWritten(), states, known));
      }
      inputs.stream().forEach(which -> needed.set(instruction.input(which)));
    }
  }

  public static ScalarFunction of(ScalarFunction function) {
    if (!function.loops()) {
      return function;
    }
    BitSet all = new BitSet();
    all.set(0, function.results().size());
    LoopPruning pruning = new LoopPruning(function.asWritten(), all, new HashMap<>());
    ScalarFunction pruned = ScalarFunction.of(function.parameters(), pruning::rebuild);
    // A state that turns out constant may leave others so, or unused.
    return stateCount(pruned) < stateCount(function) ? of(pruned) : pruned;
  }

  private static int stateCount(ScalarFunction function) {
    int count = 0;
    for (Instruction instruction : function.instructions()) {
      if (instruction.operation() instanceof Operation.Loop loop) {
        count += loop.stateCount() + stateCount(loop.body());
      }
    }
    return count;
  }

  private List<Value> rebuild(FunctionBuilder builder, List<Value> arguments) {
    Primals primals = new Primals(builder, function, arguments);
    for (int position = 0; position < function.instructions().size(); position++) {
      if (bodies.get(position) instanceof LoopPruning body) {
        primals.replaceLoop(body.rebuildLoop(primals.inputsOf(function.instruction(position))));
      } else if (needed.get(position)) {
        primals.repeat();
      } else {
        primals.skip();
      }
    }
    return primals.results();
  }

  private List<Value> rebuildLoop(List<Value> inputs) {
    FunctionBuilder builder = inputs.getFirst().builder();
    int[] kept =
        neededResults.stream().filter(state -> state > 0 && changes(state, inputs)).toArray();
    List<Value> end =
        builder.loop(
            inputs.getFirst(),
            pick(inputs, kept),
            (active, state) -> {
              List<Value> arguments = replaced(inputs, kept, state);
              arguments.set(0, active);
              List<Value> results = rebuild(builder, arguments);
              return new FunctionBuilder.Next(results.getFirst(), pick(results, kept));
            });
    return replaced(inputs, kept, end).subList(1, function.results().size());
  }

  private boolean changes(int state, List<Value> inputs) {
    Value initial = inputs.get(state);
    return switch (function.instruction(function.results().get(state)).operation()) {
      case Operation.Parameter(int index) -> index != state;
      case Operation.Constant(long bits) -> !initial.isConstant() || initial.constantBits() != bits;
      default -> true;
    };
  }

  private static List<Value> pick(List<Value> values, int[] places) {
    return Arrays.stream(places).mapToObj(values::get).toList();
  }

  private static List<Value> replaced(List<Value> values, int[] places, List<Value> others) {
    List<Value> changed = new ArrayList<>(values);
    for (int i = 0; i < places.length; i++) {
      changed.set(places[i], others.get(i));
    }
    return changed;
  }
}
