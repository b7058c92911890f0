package dev.fuselage.internal.cpu.tile;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.memory.Layout;

/** A number that is linear in the indices. Its pattern over the lanes is the same for every row. */
final class PositionPort extends Port {
  /** The pattern, then the position of the row's first lane. */
  private final long[] numbers;

  private long start;

  PositionPort(Frame frame, int register, Layout layout, Tiling tiling) {
    super(frame, register, layout);
    this.numbers = new long[tiling.isUniform(layout) ? 1 : tiling.lanes() + 1];
    int filled = 1;
    for (int axis = tiling.lastLane; axis >= tiling.firstLane && numbers.length > 1; axis--) {
      long stride = strides[axis];
      int end = filled * tiling.block[axis];
      for (int i = filled; i < end; i++) {
        numbers[i] = numbers[i - filled] + stride;
      }
      filled = end;
    }
    frame.bind(register, numbers, numbers.length - 1);
  }

  @Override
  void enter(long[] origin, int[] extents) {
    start = startOf(origin);
  }

  @Override
  void seek(int[] rowAxes, int[] index) {
    numbers[numbers.length - 1] = start + distance(strides, rowAxes, index);
  }
}
