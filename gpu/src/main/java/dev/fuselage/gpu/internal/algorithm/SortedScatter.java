package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A scatter in which order matters. A stable sort brings the values for each place together, and
 * one work-item then writes the last of them, or folds them all.
 */
final class SortedScatter {
  /** The tables of the last step: sorted places, their values' positions, values, targets. */
  private static final int PLACES = 0;

  private static final int POSITIONS = 1;
  private static final int VALUES = 2;

  private final FunctionBuilder builder = new FunctionBuilder();
  private final Value index = builder.parameter(ScalarType.I64);
  private final Value size = builder.parameter(ScalarType.I64);
  private final List<ScalarType> types;
  private final int firstTable;

  private SortedScatter(List<ScalarType> types, int firstTable) {
    this.types = types;
    this.firstTable = firstTable;
  }

  static void add(Recipe recipe, Kernel.Scatter scatter) {
    Producer producer = scatter.producer();
    long[] flat = {producer.space().size()};
    List<ScalarType> results = producer.function().resultTypes();
    List<Access> stored = recipe.scratch(results, producer.shape());
    Maps.add(recipe, producer, stored);

    // A negative place, which is skipped, has its sign in the highest bit that is sorted.
    int keyBits = Long.SIZE - Long.numberOfLeadingZeros(scatter.writes().getFirst().end()) + 1;
    Access places = stored.getFirst().with(Layout.dense(flat, Long.BYTES));
    Input positions = new Input.Position(Layout.dense(flat, 1));
    ScalarFunction clamp =
        ScalarFunction.of(List.of(ScalarType.I64), (_, x) -> List.of(x.getFirst().max(-1)));
    Maps.add(
        recipe,
        new Producer(Layout.dense(flat, 1), clamp, List.of(places), List.of()),
        List.of(places));
    List<Access> sorted = recipe.scratch(List.of(ScalarType.I64, ScalarType.I64), flat);
    RadixSort.add(recipe, flat, List.of(places, positions), keyBits, sorted);

    List<Access> tables =
        Lists.concat(
            Lists.concat(producer.tables(), sorted),
            Lists.concat(stored.subList(1, stored.size()), scatter.writes()));
    ScalarFunction write =
        new SortedScatter(results.subList(1, results.size()), producer.tables().size())
            .build(scatter.combiner());
    List<Input> inputs = List.of(positions, new Input.Scalar(ScalarType.I64, flat[0]));
    Maps.add(recipe, new Producer(Layout.dense(flat, 1), write, inputs, tables), List.of());
  }

  private ScalarFunction build(@Nullable Combiner combiner) {
    Value place = word(builder.constant(true), PLACES, index);
    Value writes = place.ge(0).and(isFor(place, index.add(combiner == null ? 1 : -1)).not());
    int targets = firstTable + VALUES + types.size();
    List<Value> values =
        combiner == null
            ? valuesAt(writes, index)
            : fold(combiner, writes, place, load(writes, targets, _ -> place));
    for (int i = 0; i < types.size(); i++) {
      builder.store(writes, targets + i, place, values.get(i));
    }
    return builder.build(List.of());
  }

  private List<Value> fold(Combiner combiner, Value isFirst, Value place, List<Value> old) {
    return builder
        .loop(
            isFirst,
            Lists.concat(old, List.of(index)),
            (active, state) -> {
              Value next = state.getLast().add(1);
              List<Value> operands =
                  Lists.concat(state.subList(0, types.size()), valuesAt(active, state.getLast()));
              List<Value> total =
                  builder.inline(combiner.function(), operands, active, table -> table);
              return new FunctionBuilder.Next(
                  isFor(place, next), Lists.concat(total, List.of(next)));
            })
        .subList(0, types.size());
  }

  private Value isFor(Value place, Value other) {
    Value exists = other.ge(0).and(other.lt(size));
    return exists.and(word(exists, PLACES, other).eq(place));
  }

  private List<Value> valuesAt(Value guard, Value sortedIndex) {
    Value position = word(guard, POSITIONS, sortedIndex);
    return load(guard, firstTable + VALUES, type -> position.mul(type.byteSize()));
  }

  private Value word(Value guard, int table, Value at) {
    return builder.load(guard, firstTable + table, ScalarType.I64, at.mul(Long.BYTES));
  }

  private List<Value> load(Value guard, int table, Function<ScalarType, Value> offset) {
    List<Value> fields = new ArrayList<>();
    for (ScalarType type : types) {
      fields.add(builder.load(guard, table + fields.size(), type, offset.apply(type)));
    }
    return fields;
  }
}
