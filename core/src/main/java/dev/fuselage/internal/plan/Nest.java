package dev.fuselage.internal.plan;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A loop that is not empty, on the fewest axes: at least one.
 *
 * @param foldedAxes a bit for each axis that is reduced or scanned
 * @param operands whose layouts have the loop's shape
 */
public record Nest(Layout space, long foldedAxes, List<Input> operands) {
  /** Drops axes of extent 1, and merges neighbours that every operand steps through as one. */
  public static Nest of(long[] shape, long foldedAxes, List<Input> operands) {
    List<Layout> layouts = new ArrayList<>(operands.size());
    for (Input operand : operands) {
      layouts.add(
          operand instanceof Input.Scalar ? Layout.SCALAR : layoutOf(operand).broadcastTo(shape));
    }
    int[] kept = new int[Math.max(shape.length, 1)];
    long[] extents = new long[kept.length];
    long folded = 0;
    int rank = 0;
    for (int axis = 0; axis < shape.length; axis++) {
      if (shape[axis] == 1) {
        continue;
      }
      boolean folds = Shapes.has(foldedAxes, axis);
      if (rank == 0
          || folds != Shapes.has(folded, rank - 1)
          || !continues(layouts, kept[rank - 1], axis)) {
        folded |= folds ? 1L << rank : 0;
        extents[rank++] = 1;
      }
      extents[rank - 1] *= shape[axis];
      kept[rank - 1] = axis;
    }
    long[] merged = rank == 0 ? new long[] {1} : Arrays.copyOf(extents, rank);
    List<Input> simplified = new ArrayList<>(operands.size());
    for (int i = 0; i < operands.size(); i++) {
      long[] strides = new long[merged.length];
      for (int axis = 0; axis < Math.min(rank, layouts.get(i).rank()); axis++) {
        strides[axis] = layouts.get(i).stride(kept[axis]);
      }
      simplified.add(
          operands.get(i).relaid(layout -> new Layout(merged, strides, layout.offset())));
    }
    return new Nest(Layout.dense(merged, 1), folded, simplified);
  }

  /** The layout of any operand but a scalar. */
  public static Layout layoutOf(Input operand) {
    return operand instanceof Access access ? access.layout() : ((Input.Position) operand).layout();
  }

  public int rank() {
    return space.rank();
  }

  public boolean isFolded(int axis) {
    return Shapes.has(foldedAxes, axis);
  }

  /** How many elements are folded into each result. */
  public long foldedSize() {
    return Shapes.size(space.shape(), foldedAxes);
  }

  private static boolean continues(List<Layout> layouts, int outer, int inner) {
    for (Layout layout : layouts) {
      if (layout.rank() > 0
          && layout.stride(outer) != layout.stride(inner) * layout.extent(inner)) {
        return false;
      }
    }
    return true;
  }
}
