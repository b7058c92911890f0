package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * Turns a function that adds to a table into one that returns the sum of those amounts, each times
 * the element that it would have been added to. With the table's cotangent in its place, the
 * gradient of that sum is the pullback of the additions.
 */
public final class WeightedAdditions {
  private WeightedAdditions() {}

  /** For a function with no results, whose amounts are of this type. */
  public static ScalarFunction of(ScalarFunction function, ScalarType type) {
    return ScalarFunction.of(
        function.parameters(),
        (builder, arguments) ->
            List.of(
                addUp(
                    function,
                    new Primals(builder, function, arguments),
                    builder.constant(type, 0))));
  }

  private static Value addUp(ScalarFunction function, Primals primals, Value start) {
    Value total = start;
    for (Instruction instruction : function.asWritten().instructions()) {
      List<Value> x = primals.inputsOf(instruction);
      switch (instruction.operation()) {
        case Operation.Atomic atomic -> {
          Value weight = primals.builder().load(x.get(0), atomic.table(), total.type(), x.get(1));
          total = total.add(x.get(0).select(x.get(2).mul(weight), total.like(0)));
          primals.skip();
        }
        case Operation.Loop(ScalarFunction body) when body.writes() -> {
          List<Value> end = loop(body, x, total);
          total = end.getLast();
          primals.replaceLoop(end);
        }
        default -> primals.repeat();
      }
    }
    return total;
  }

  /** The loop with the total as its last state. */
  private static List<Value> loop(ScalarFunction body, List<Value> inputs, Value total) {
    FunctionBuilder builder = total.builder();
    int places = body.results().size();
    return builder.loop(
        inputs.getFirst(),
        Passes.joined(inputs.subList(1, places), List.of(total)),
        (active, state) -> {
          Primals pass = new Primals(builder, body, Passes.arguments(body, inputs, active, state));
          Value next = addUp(body, pass, state.getLast());
          return new FunctionBuilder.Next(
              pass.results().getFirst(),
              Passes.joined(pass.results().subList(1, places), List.of(next)));
        });
  }
}
