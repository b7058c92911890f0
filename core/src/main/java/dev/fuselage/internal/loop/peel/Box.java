package dev.fuselage.internal.loop.peel;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import java.util.Arrays;

/** Some of a loop's indices: a range on each axis, none of them empty. */
public final class Box {
  private final long[] starts;
  private final long[] extents;

  private Box(long[] starts, long[] extents) {
    this.starts = starts;
    this.extents = extents;
  }

  static Box of(long[] shape) {
    return new Box(new long[shape.length], shape);
  }

  /** Compares two boxes by their first indices, in C order. */
  static int compare(Box a, Box b) {
    return Arrays.compare(a.starts, b.starts);
  }

  public int rank() {
    return starts.length;
  }

  public long start(int axis) {
    return starts[axis];
  }

  public long extent(int axis) {
    return extents[axis];
  }

  public long size() {
    return Shapes.size(extents);
  }

  long[] shape() {
    return extents;
  }

  /** The indices before {@code index} on an axis. */
  Box below(int axis, long index) {
    return with(axis, starts[axis], index - starts[axis]);
  }

  /** The others. */
  Box from(int axis, long index) {
    return with(axis, index, starts[axis] + extents[axis] - index);
  }

  /** Its part of a layout that has the shape of the whole loop. */
  Layout partOf(Layout whole) {
    Layout part = whole;
    for (int axis = 0; axis < starts.length; axis++) {
      part = part.slice(axis, starts[axis], extents[axis], 1);
    }
    return part;
  }

  private Box with(int axis, long start, long extent) {
    Box box = new Box(starts.clone(), extents.clone());
    box.starts[axis] = start;
    box.extents[axis] = extent;
    return box;
  }
}
