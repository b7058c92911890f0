package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds the loops whose active state is only added to, as in {@code total += f(table[i])}. The
 * cotangent of such a state is the same in every pass, so the passes can be taken in any order.
 */
final class LoopTotals {
  /** A value's slope in one state. */
  private enum Slope {
    ZERO,
    ONE,
    OTHER;

    Slope or(Slope other) {
      return this == other ? this : OTHER;
    }

    Slope plus(Slope other) {
      return this == ZERO ? other : other == ZERO ? this : OTHER;
    }

    Slope scaled() {
      return this == ZERO ? ZERO : OTHER;
    }
  }

  /** What is known of the loops inside, by their bodies and the slopes of their inputs. */
  private final Map<List<Object>, List<Slope>> loops = new HashMap<>();

  private LoopTotals() {}

  static boolean areAllOf(Activity body) {
    ScalarFunction function = body.function();
    List<Integer> carried =
        function.usedParameters().stream()
            .filter(index -> index < function.results().size() && body.isParameterActive(index))
            .boxed()
            .toList();
    for (int state : carried) {
      List<Slope> slopes =
          new LoopTotals()
              .ofResults(
                  function,
                  IntStream.range(0, function.parameters().size())
                      .mapToObj(index -> index == state ? Slope.ONE : Slope.ZERO)
                      .toList());
      if (!carried.stream()
          .allMatch(other -> slopes.get(other) == (other == state ? Slope.ONE : Slope.ZERO))) {
        return false;
      }
    }
    return true;
  }

  private List<Slope> ofResults(ScalarFunction function, List<Slope> parameters) {
    List<Slope> slopes = new ArrayList<>();
    Map<Integer, List<Slope>> loopEnds = new HashMap<>();
    for (Instruction instruction : function.instructions()) {
      List<Slope> x = instruction.inputs().stream().map(slopes::get).toList();
      if (instruction.operation() instanceof Operation.Loop(ScalarFunction body)) {
        loopEnds.put(slopes.size(), ofLoop(body.asWritten(), x));
      }
      Slope slope =
          switch (instruction.operation()) {
            case Operation.Parameter(int index) -> parameters.get(index);
            case Operation.LoopResult(int index)
                when loopEnds.get(instruction.input(0)) instanceof List<Slope> end ->
                end.get(1 + index);
            case Primitive.ADD -> x.get(0).plus(x.get(1));
            case Primitive.SUB -> x.get(0).plus(x.get(1).scaled());
            case Primitive.FMA -> x.get(0).plus(x.get(1)).scaled().plus(x.get(2));
            case Primitive.SELECT -> x.get(1).or(x.get(2));
            case Primitive.CONVERT -> x.getFirst();
            default -> x.stream().reduce(Slope.ZERO, Slope::plus).scaled();
          };
      slopes.add(instruction.type().isFloat() ? slope : Slope.ZERO);
    }
    return function.results().stream().map(slopes::get).toList();
  }

  /** A state that no pass reads is a further result, which means nothing without a pass. */
  private List<Slope> ofLoop(ScalarFunction body, List<Slope> inputs) {
    if (loops.get(List.of(body, inputs)) instanceof List<Slope> known) {
      return known;
    }
    List<Slope> end = new ArrayList<>(ofResults(body, inputs));
    List<Slope> next = new ArrayList<>(inputs);
    for (int state = 1; state < end.size(); state++) {
      if (body.usedParameters().get(state) || inputs.get(state) != Slope.ZERO) {
        next.set(state, inputs.get(state).or(end.get(state)));
        end.set(state, next.get(state));
      }
    }
    List<Slope> settled = next.equals(inputs) ? end : ofLoop(body, next);
    loops.put(List.of(body, inputs), settled);
    return settled;
  }
}
