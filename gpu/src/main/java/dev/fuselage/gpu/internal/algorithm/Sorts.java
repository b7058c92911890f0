package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.MergeSort;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.Collections;
import java.util.List;

/**
 * Chooses a sort: by radix for long rows of plain keys, and otherwise by merging. A selection or a
 * partition sorts.
 */
final class Sorts {
  private static final long SHORTEST_FOR_RADIX = 1024;

  /** How many elements a work-item merges, once it has bisected for their place. */
  private static final long SEGMENT = 8;

  private Sorts() {}

  static void add(Recipe recipe, Kernel.Call call) {
    if (call.algorithm() instanceof Algorithm.ArgsortBy sort) {
      merge(recipe, call, sort);
      return;
    }
    Access keys = call.reads().getFirst();
    long[] shape = keys.layout().shape();
    if (call.algorithm() instanceof Algorithm.Partition(boolean wantsPositions)) {
      Algorithm sort = wantsPositions ? new Algorithm.Argsort() : new Algorithm.Sort();
      add(recipe, new Kernel.Call(sort, List.of(keys), call.output()));
      return;
    }
    if (call.algorithm() instanceof Algorithm.Select) {
      Access sorted = recipe.scratch(keys.type(), shape);
      add(recipe, new Kernel.Call(new Algorithm.Sort(), List.of(keys), sorted));
      gather(recipe, sorted, call.reads().getLast(), call.output());
      return;
    }
    long length = shape[shape.length - 1];
    boolean wantsPositions = call.algorithm() instanceof Algorithm.Argsort;
    if (length >= SHORTEST_FOR_RADIX) {
      Input places = new Input.Position(Layout.dense(new long[] {length}, 1).broadcastTo(shape));
      RadixSort.add(
          recipe,
          shape,
          wantsPositions ? List.of(keys, places) : List.of(keys),
          keys.type().bitSize(),
          List.of(call.output()));
      return;
    }
    ScalarFunction before =
        ScalarFunction.of(
            List.of(keys.type(), keys.type()),
            (_, x) -> List.of(RadixSort.keyOf(x.get(0)).lt(RadixSort.keyOf(x.get(1)))));
    Algorithm.ArgsortBy sort = new Algorithm.ArgsortBy(before, 0, 0);
    Access order = wantsPositions ? call.output() : recipe.scratch(ScalarType.I64, shape);
    merge(recipe, new Kernel.Call(sort, call.reads(), order), sort);
    if (!wantsPositions) {
      gather(recipe, keys, order, call.output());
    }
  }

  private static void merge(Recipe recipe, Kernel.Call call, Algorithm.ArgsortBy sort) {
    long[] shape = call.output().layout().shape();
    MergeSort.loops(call, sort, SEGMENT, type -> recipe.scratch(type, shape)).forEach(recipe::add);
  }

  /** Picks from each row of values by that row of positions, which are clamped to it. */
  private static void gather(Recipe recipe, Access values, Access order, Access output) {
    Layout layout = values.layout();
    long[] shape = output.layout().shape();
    int last = layout.rank() - 1;
    Layout rowStarts = layout.slice(last, 0, 1, 1).shifted(-layout.offset()).broadcastTo(shape);
    ScalarFunction load =
        ScalarFunction.of(
            Collections.nCopies(4, ScalarType.I64),
            (f, x) -> {
              Value offset = x.get(0).add(x.get(1).max(0).min(x.get(3)).mul(x.get(2)));
              return List.of(f.load(f.constant(true), 0, values.type(), offset));
            });
    List<Input> inputs =
        List.of(
            new Input.Position(rowStarts),
            order,
            new Input.Scalar(ScalarType.I64, layout.stride(last)),
            new Input.Scalar(ScalarType.I64, layout.extent(last) - 1));
    Maps.add(
        recipe,
        new Producer(Layout.dense(shape, 1), load, inputs, List.of(values)),
        List.of(output));
  }
}
