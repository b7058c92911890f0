package dev.fuselage.internal.cpu.tile;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;

/** Keeps one register of a frame pointing at an operand's elements, as a walker moves. */
abstract sealed class Port permits DirectPort, StagedPort, PositionPort {
  final Frame frame;
  final int register;
  final long[] strides;

  /** Added to the layout's offset, so that a band can move the whole loop. */
  long shift;

  private long offset;

  Port(Frame frame, int register, Layout layout) {
    this.frame = frame;
    this.register = register;
    this.strides = layout.strides();
    this.offset = layout.offset();
  }

  /** Moves to a block, and loads it if need be. */
  abstract void enter(long[] origin, int[] extents);

  /** Moves to the row that has {@code index} on each of {@code rowAxes}. */
  abstract void seek(int[] rowAxes, int[] index);

  /**
   * How far its register moves from one row to the next along an axis, if that is all that changes.
   */
  int rowStep(int axis) {
    return 0;
  }

  /** Turns to the same elements of other memory and tells so, unless that is of another kind. */
  boolean rebind(Region region) {
    offset = region.layout().offset();
    return true;
  }

  /** Lets go of its memory until {@link #rebind}. */
  void unbind() {}

  /** Stores the block if need be. */
  void flush() {}

  void shiftTo(long newShift) {
    shift = newShift;
  }

  final long startOf(long[] origin) {
    long start = offset + shift;
    for (int axis = 0; axis < origin.length; axis++) {
      start += origin[axis] * strides[axis];
    }
    return start;
  }

  static long distance(long[] steps, int[] rowAxes, int[] index) {
    long distance = 0;
    for (int axis : rowAxes) {
      distance += index[axis] * steps[axis];
    }
    return distance;
  }
}
