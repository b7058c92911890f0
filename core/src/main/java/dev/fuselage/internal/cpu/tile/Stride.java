package dev.fuselage.internal.cpu.tile;

import dev.fuselage.internal.cpu.code.Frame;
import java.util.ArrayList;
import java.util.List;

/**
 * One step of all ports along one axis. Short rows take it so often that it must be a flat loop.
 */
final class Stride {
  private final int[] registers;
  private final int[] steps;
  private final Frame[] frames;
  private final Port[] positions;

  Stride(List<Port> ports, int axis) {
    List<Port> moving = new ArrayList<>();
    List<Port> counting = new ArrayList<>();
    for (Port port : ports) {
      if (port.strides[axis] != 0) {
        (port instanceof PositionPort ? counting : moving).add(port);
      }
    }
    this.positions = counting.toArray(new Port[0]);
    this.registers = new int[moving.size()];
    this.steps = new int[registers.length];
    this.frames = new Frame[registers.length];
    for (int i = 0; i < registers.length; i++) {
      registers[i] = moving.get(i).register;
      steps[i] = moving.get(i).rowStep(axis);
      frames[i] = moving.get(i).frame;
    }
  }

  /** Lets a frame take this step by itself and tells so, unless it cannot. */
  boolean handTo(Frame frame) {
    if (positions.length > 0) {
      return false;
    }
    for (int i = 0; i < registers.length; i++) {
      if (frames[i] == frame) {
        frame.setRowStep(registers[i], steps[i]);
      }
    }
    return true;
  }

  /** Moves on to the row that has {@code index}, from the one before it. */
  void take(int[] rowAxes, int[] index) {
    for (int i = 0; i < registers.length; i++) {
      frames[i].advance(registers[i], steps[i]);
    }
    for (Port position : positions) {
      position.seek(rowAxes, index);
    }
  }
}
