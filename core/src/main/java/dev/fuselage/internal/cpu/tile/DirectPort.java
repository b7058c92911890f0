package dev.fuselage.internal.cpu.tile;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.memory.Region;

/** An operand whose rows generated code can reach where they are. */
final class DirectPort extends Port {
  private final int sizeShift;
  private long start;

  DirectPort(Frame frame, int register, Region region, Object array) {
    super(frame, register, region.layout());
    this.sizeShift = Integer.numberOfTrailingZeros(region.type().byteSize());
    frame.bind(register, array, 0);
  }

  @Override
  boolean rebind(Region region) {
    if (!(region.array() instanceof Object array)) {
      return false;
    }
    frame.bind(register, array, 0);
    return super.rebind(region);
  }

  @Override
  void unbind() {
    frame.unbind(register);
  }

  @Override
  void enter(long[] origin, int[] extents) {
    start = startOf(origin);
  }

  @Override
  void seek(int[] rowAxes, int[] index) {
    frame.seek(register, (int) ((start + distance(strides, rowAxes, index)) >> sizeShift));
  }

  @Override
  int rowStep(int axis) {
    return (int) (strides[axis] >> sizeShift);
  }
}
