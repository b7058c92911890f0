package dev.fuselage.internal.transform.batch;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;

/** Adds the axis that counts the examples. */
final class FirstAxis {
  private FirstAxis() {}

  static long[] added(long[] shape, long count) {
    if (shape.length == Shapes.MAX_RANK) {
      throw new IllegalArgumentException(
          "vmap adds an axis to the function's arrays, but one has "
              + Shapes.MAX_RANK
              + " already, which is the most");
    }
    return Shapes.stacked(count, shape);
  }

  static Layout added(Layout layout, long count, long stride) {
    long[] shape = added(layout.shape(), count);
    Shapes.check(shape, 1);
    return new Layout(shape, added(layout.strides(), stride), layout.offset());
  }
}
