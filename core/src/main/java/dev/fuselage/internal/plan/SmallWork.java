package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Batch;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Puts short sums, small matrix products and concatenations into forms that a lane can inline. */
final class SmallWork {
  private SmallWork() {}

  /** A map that gives the bits of a node's definition, or else that definition. */
  static Definition asMap(Node node, LongPredicate roundsOnce) {
    Definition map =
        switch (node.definition()) {
          case Definition.Reduce reduce when reduce.fold().combiner().commutes() ->
              reduction(reduce);
          case Definition.Call call when call.algorithm() instanceof Algorithm.Matmul ->
              product(call, roundsOnce);
          default -> null;
        };
    return map != null ? map : node.definition();
  }

  /** The values that a view of a concatenation shows, which must all come from one piece. */
  static View sourceIn(Definition.Assemble assemble, View view) {
    for (Definition.Piece piece : assemble.pieces().reversed()) {
      for (int field = 0; field < piece.places().size(); field++) {
        View values = piece.values().get(field);
        LaneFunction.require(values.type().byteSize() == view.type().byteSize());
        if (positionsIn(piece.places().get(field), view.layout()) instanceof Layout positions) {
          Layout layout = values.layout().through(positions);
          if (layout == null || values.type() != view.type()) {
            throw new LaneFunction.Entangled();
          }
          return values.with(layout);
        }
      }
    }
    throw new LaneFunction.Entangled();
  }

  /**
   * Where the lanes lie among a piece's places, in C order; null if the piece has none of them.
   * With an axis of its own for each axis of the lanes, it has them all or none.
   */
  private static @Nullable Layout positionsIn(Layout places, Layout lanes) {
    Layout counting = Layout.dense(places.shape(), 1);
    long[] strides = new long[lanes.rank()];
    Layout firstLane = places;
    Layout firstPositions = counting;
    for (int lane = 0; lane < strides.length; lane++) {
      if (lanes.stride(lane) != 0) {
        int axis = 0;
        while (axis < places.rank()
            && (firstLane.extent(axis) != lanes.extent(lane)
                || firstLane.stride(axis) != lanes.stride(lane))) {
          axis++;
        }
        LaneFunction.require(axis < places.rank());
        strides[lane] = counting.stride(axis);
        firstLane = firstLane.slice(axis, 0, 1, 1);
        firstPositions = firstPositions.slice(axis, 0, 1, 1);
      }
    }
    LaneFunction.require(firstLane.size() <= Threshold.LOOP_WRITTEN_OUT.value());
    long[] starts = LaneFunction.offsetsOf(firstLane).toArray();
    for (int i = 0; i < starts.length; i++) {
      if (starts[i] == lanes.offset()) {
        return new Layout(lanes.shape(), strides, new Batch(firstPositions, 0).offsetOf(i));
      }
      // Lanes that start elsewhere could still run into these.
      for (int lane = 0; lane < strides.length; lane++) {
        LaneFunction.require(strides[lane] == 0 || isBeside(starts[i], lanes, lane));
      }
    }
    return null;
  }

  private static boolean isBeside(long start, Layout lanes, int lane) {
    long distance = Math.abs(start - lanes.offset());
    long reach = lanes.highest() - lanes.lowest();
    return distance < Math.abs(lanes.stride(lane)) || distance > reach;
  }

  private static @Nullable Definition reduction(Definition.Reduce reduce) {
    long length = Shapes.size(reduce.operands().getFirst().layout().shape(), reduce.axes());
    return length <= Planner.LONGEST_UNROLLED_AXIS ? ShortAxes.writtenOut(reduce) : null;
  }

  private static @Nullable Definition product(Definition.Call call, LongPredicate roundsOnce) {
    View left = call.reads().getFirst();
    View right = call.reads().getLast();
    long[] shape = call.outputs().getFirst().place().shape();
    int last = shape.length - 1;
    if (last < 1
        || left.layout().rank() != shape.length
        || right.layout().rank() != shape.length
        || left.layout().extent(last) > Planner.LONGEST_UNROLLED_AXIS) {
      return null;
    }
    List<View> factors = new ArrayList<>();
    for (long term = 0; term < left.layout().extent(last); term++) {
      factors.add(left.with(left.layout().slice(last, term, 1, 1).broadcastTo(shape)));
      factors.add(right.with(right.layout().slice(last - 1, term, 1, 1).broadcastTo(shape)));
    }
    boolean isFused = roundsOnce.test(shape[last]);
    ScalarFunction sum =
        ScalarFunction.of(
            Collections.nCopies(factors.size(), left.type()),
            (f, x) -> {
              Value total = f.fromBits(left.type(), 0);
              for (int i = 0; i < x.size(); i += 2) {
                total =
                    isFused
                        ? x.get(i).fma(x.get(i + 1), total)
                        : total.add(x.get(i).mul(x.get(i + 1)));
              }
              return List.of(total);
            });
    return new Definition.Map(Layout.dense(shape, 1), sum, factors, List.of());
  }
}
