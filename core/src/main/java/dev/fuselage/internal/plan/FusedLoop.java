package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * A loop whose lanes each go through all the steps by themselves, with their state in registers.
 *
 * @param count as {@link Iteration} has it
 * @param step its first axis is the steps, of which a while loop shows one, and the others are the
 *     lanes. Its function takes the inputs and then the state, and returns the outputs and then the
 *     next state.
 * @param initial for each scalar of the state, over the lanes
 * @param outputs over the steps and the lanes
 * @param last for the last scalars of the state, over the lanes. Where all lanes carry the same
 *     value, it has one place.
 */
public record FusedLoop(
    long count, Producer step, List<Access> initial, List<Access> outputs, List<Access> last) {

  public long[] lanes() {
    return step.space().firstRow().shape();
  }

  /** The same work as one map, which for a state has a scalar loop in each lane. */
  public Kernel.Loop asMap() {
    return initial.isEmpty() ? new Kernel.Loop(step, outputs, null) : new Lane().build();
  }

  /** Whatever moves from step to step becomes a table. */
  private final class Lane {
    private final FunctionBuilder function = new FunctionBuilder();
    private final List<Input> inputs = new ArrayList<>();
    private final List<Access> tables = new ArrayList<>(step.tables());

    Kernel.Loop build() {
      List<Value> first = new ArrayList<>(List.of(function.constant(ScalarType.I64, 0)));
      initial.forEach(access -> first.add(parameter(access)));
      boolean isCounted = count != Iteration.WHILE_TRUE;
      List<Value> end =
          function.loop(isCounted ? function.constant(true) : first.get(1), first, this::pass);
      List<Value> results = new ArrayList<>();
      List<Access> stored = new ArrayList<>();
      for (int i = 0; i < last.size(); i++) {
        Value value = end.get(end.size() - last.size() + i);
        Access place = last.get(i);
        if (place.layout().distinctSize() == place.layout().size()) {
          results.add(value);
          stored.add(place);
        } else {
          function.store(
              function.constant(true), table(place), function.constant(ScalarType.I64, 0), value);
        }
      }
      Producer lane =
          new Producer(Layout.dense(lanes(), 1), function.build(results), inputs, tables);
      return new Kernel.Loop(lane, stored, null);
    }

    private FunctionBuilder.Next pass(Value active, List<Value> carried) {
      Value number = carried.getFirst();
      List<Value> arguments = new ArrayList<>();
      step.inputs().forEach(input -> arguments.add(read(input, active, number)));
      arguments.addAll(carried.subList(1, carried.size()));
      List<Value> results = function.inline(step.function(), arguments, active, table -> table);
      for (int i = 0; i < outputs.size(); i++) {
        Access output = outputs.get(i);
        function.store(active, table(output), offsetIn(output, number), results.get(i));
      }
      List<Value> next = new ArrayList<>(List.of(number.add(1)));
      next.addAll(results.subList(outputs.size(), results.size()));
      Value again =
          count == Iteration.WHILE_TRUE ? next.get(1) : next.getFirst().lt(argument(count));
      return new FunctionBuilder.Next(again, next);
    }

    private Value read(Input input, Value active, Value number) {
      if (input instanceof Input.Scalar || Nest.layoutOf(input).stride(0) == 0) {
        return parameter(input.relaid(Layout::firstRow));
      }
      return input instanceof Access access
          ? function.load(active, table(access), access.type(), offsetIn(access, number))
          : position(Nest.layoutOf(input), number);
    }

    private Value offsetIn(Access access, Value number) {
      return position(access.layout().shifted(-access.layout().offset()), number);
    }

    private Value position(Layout layout, Value number) {
      Layout row = layout.firstRow();
      Value start =
          row.distinctSize() == 1 && row.offset() == 0
              ? number.like(0)
              : parameter(new Input.Position(row));
      return start.add(layout.stride(0) == 1 ? number : number.mul(argument(layout.stride(0))));
    }

    private int table(Access access) {
      tables.add(access);
      return tables.size() - 1;
    }

    private Value argument(long value) {
      return parameter(new Input.Scalar(ScalarType.I64, value));
    }

    private Value parameter(Input input) {
      inputs.add(input);
      return function.parameter(input.type());
    }
  }
}
