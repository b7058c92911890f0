package dev.fuselage.internal.array;

import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a reduction along a short axis, such as x, y and z, as one function of that axis's slices.
 * Its totals then stay in registers, and being element-wise it fuses with whatever reads it.
 */
final class ShortReductions {
  private static final int LONGEST = 16;

  /** Instructions for one result; more would not fit in a kernel beside their readers. */
  private static final int MAX_WEIGHT = 256;

  private static final int FEWEST_RESULTS = Threshold.UNROLLED_RESULTS.intValue();

  private ShortReductions() {}

  /** The reduction as a map, or null if it should stay a reduction. */
  static @Nullable Definition unrolled(List<View> operands, long axes, Fold fold) {
    long[] shape = operands.getFirst().layout().shape();
    long length = Shapes.size(shape, axes);
    if (Long.bitCount(axes) != 1
        || length == 0
        || length > LONGEST
        || Shapes.size(shape, ~axes) < FEWEST_RESULTS
        || length * (fold.combiner().function().cost() + weightOf(operands, MAX_WEIGHT))
            > MAX_WEIGHT) {
      return null;
    }
    int axis = Long.numberOfTrailingZeros(axes);
    long[] reduced = Shapes.reduced(shape, axes);
    List<View> slices = new ArrayList<>();
    for (int position = 0; position < length; position++) {
      for (View operand : operands) {
        slices.add(operand.with(operand.layout().slice(axis, position, 1, 1)));
      }
    }
    fold.counts().forEach(count -> slices.add(View.constant(ScalarType.I64, count, reduced)));
    return new Definition.Map(
        Layout.dense(reduced, 1), function(fold, (int) length), slices, List.of());
  }

  private static ScalarFunction function(Fold fold, int length) {
    FunctionBuilder builder = new FunctionBuilder();
    Combiner combiner = fold.combiner();
    List<Value> total = new ArrayList<>();
    for (ScalarType type : combiner.types()) {
      total.add(builder.fromBits(type, combiner.identity().get(total.size())));
    }
    // In the order of a short loop's fold, so that either gives the same bits.
    for (int position = 0; position < length; position++) {
      total =
          builder.inline(
              combiner.function(), Lists.concat(builder.parameters(combiner.types()), total));
    }
    List<Value> arguments = new ArrayList<>(total);
    arguments.addAll(builder.parameters(Collections.nCopies(fold.counts().size(), ScalarType.I64)));
    return builder.build(builder.inline(fold.finish(), arguments));
  }

  /** The instructions that would be inlined for one element, or any number above {@code most}. */
  private static int weightOf(List<View> views, int most) {
    int weight = 0;
    for (int i = 0; i < views.size() && weight <= most; i++) {
      if (views.get(i).node().definition() instanceof Definition.Map map) {
        weight += Math.max(map.function().instructions().size(), 1);
        weight += weightOf(map.operands(), most - weight);
      }
    }
    return weight;
  }
}
