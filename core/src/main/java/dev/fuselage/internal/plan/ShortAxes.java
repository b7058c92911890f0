package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a reduction of a few terms, such as x, y and z or a small window, as one function of its
 * slices. Its totals then stay in registers, and being element-wise it fuses with whatever reads
 * it.
 */
final class ShortAxes {

  /** Instructions for one result; more would not fit in a kernel beside their readers. */
  private static final int MAX_WEIGHT = 256;

  private static final int FEWEST_RESULTS = Threshold.UNROLLED_RESULTS.intValue();

  private ShortAxes() {}

  /**
   * The graph with maps for the reductions of up to {@code longest} terms, and for longer ones that
   * are too large to store.
   */
  static Graph unroll(Graph graph, List<Node> roots, int longest) {
    Map<Node, Definition> definitions = new IdentityHashMap<>();
    boolean changes = false;
    for (Node node : graph.nodes()) {
      int most =
          node.byteSize() > Threshold.AFFORDABLE_BYTES.value()
              ? Planner.LONGEST_UNROLLED_AXIS
              : longest;
      Definition map =
          graph.definitionOf(node) instanceof Definition.Reduce reduce
                  && reduce.fold().combiner().commutes()
              ? unrolled(reduce, most, definitions)
              : null;
      definitions.put(node, map != null ? map : graph.definitionOf(node));
      changes |= map != null;
    }
    return changes
        ? new Graph(roots, node -> definitions.getOrDefault(node, node.definition()))
        : graph;
  }

  /** The reduction as a map, or null if it should stay a reduction. */
  private static @Nullable Definition unrolled(
      Definition.Reduce reduce, int longest, Map<Node, Definition> definitions) {
    List<View> operands = reduce.operands();
    long axes = reduce.axes();
    Fold fold = reduce.fold();
    long[] shape = operands.getFirst().layout().shape();
    long length = Shapes.size(shape, axes);
    if (axes == 0
        || length == 0
        // A nest takes only one axis of terms, so those of a window would pass through memory.
        || length > (Long.bitCount(axes) > 1 ? Planner.LONGEST_UNROLLED_AXIS : longest)
        || Shapes.size(shape, ~axes) < FEWEST_RESULTS
        || length
                * (fold.combiner().function().cost() + weightOf(operands, MAX_WEIGHT, definitions))
            > MAX_WEIGHT) {
      return null;
    }

    return writtenOut(reduce);
  }

  /** The map that gives the bits of a reduction of a few terms, whose combiner commutes. */
  static Definition writtenOut(Definition.Reduce reduce) {
    List<View> operands = reduce.operands();
    long axes = reduce.axes();
    Fold fold = reduce.fold();
    long[] shape = operands.getFirst().layout().shape();
    long length = Shapes.size(shape, axes);
    long[] reduced = Shapes.reduced(shape, axes);
    List<View> slices = new ArrayList<>();
    for (int position = 0; position < length; position++) {
      for (View operand : operands) {
        slices.add(operand.with(termOf(operand.layout(), axes, position)));
      }
    }
    fold.counts().forEach(count -> slices.add(View.constant(ScalarType.I64, count, reduced)));
    return new Definition.Map(
        Layout.dense(reduced, 1), function(fold, (int) length), slices, List.of());
  }

  /** The places of one term of every result. Terms are numbered in C order. */
  private static Layout termOf(Layout all, long axes, long number) {
    Layout term = all;
    long rest = number;
    for (int axis = all.rank() - 1; axis >= 0; axis--) {
      if (Shapes.has(axes, axis)) {
        term = term.slice(axis, rest % all.extent(axis), 1, 1);
        rest /= all.extent(axis);
      }
    }
    return term;
  }

  private static ScalarFunction function(Fold fold, int length) {
    FunctionBuilder builder = FunctionBuilder.inlining();
    Combiner combiner = fold.combiner();
    List<Value> total = new ArrayList<>();
    for (ScalarType type : combiner.types()) {
      total.add(builder.fromBits(type, combiner.identity().get(total.size())));
    }
    // In the order of any reduction this short, so that either gives the same bits.
    for (int position = 0; position < length; position++) {
      total =
          builder.inline(
              combiner.function(), Lists.concat(total, builder.parameters(combiner.types())));
    }
    List<Value> arguments = new ArrayList<>(total);
    arguments.addAll(builder.parameters(Collections.nCopies(fold.counts().size(), ScalarType.I64)));
    return builder.build(builder.inline(fold.finish(), arguments));
  }

  /** The instructions that would be inlined for one element, or any number above {@code most}. */
  private static int weightOf(List<View> views, int most, Map<Node, Definition> definitions) {
    int weight = 0;
    for (int i = 0; i < views.size() && weight <= most; i++) {
      if (definitions.get(views.get(i).node()) instanceof Definition.Map map) {
        weight += Math.max(map.function().instructions().size(), 1);
        weight += weightOf(map.operands(), most - weight, definitions);
      }
    }
    return weight;
  }
}
