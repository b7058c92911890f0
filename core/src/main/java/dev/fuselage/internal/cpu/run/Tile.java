package dev.fuselage.internal.cpu.run;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.emit.Frame;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.schedule.Tiling;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

/**
 * Scratch that stands in for one operand's part of a block, with the lanes of each row adjacent.
 */
final class Tile {
  private final int register;
  private final long[] steps;
  private final BoxCopy inward;
  private final @Nullable BoxCopy outward;

  /** Of the elements that it holds. */
  private final long[] extents;

  private long start;
  private boolean isLoaded;

  Tile(
      Tiling tiling,
      ScalarType type,
      int operand,
      Object memory,
      boolean isWritten,
      boolean isLarge,
      Tier tier) {
    this.register = operand;
    this.steps = tiling.tileSteps(operand);
    this.extents = new long[tiling.block.length];
    long[] memorySteps = new long[extents.length];
    for (int axis = 0; axis < extents.length; axis++) {
      extents[axis] = steps[axis] == 0 ? 1 : tiling.block[axis];
      memorySteps[axis] = tiling.axes.get(axis).step(operand);
    }
    boolean isPosition = memory == LoopOperands.POSITIONS;
    boolean compiles = isLarge && !(memory instanceof Buffer);
    this.inward = new BoxCopy(type, extents, memorySteps, steps, isPosition, compiles, tier);
    this.outward =
        isWritten ? new BoxCopy(type, extents, steps, memorySteps, false, compiles, tier) : null;
  }

  long step(int axis) {
    return steps[axis];
  }

  int length() {
    return (int) steps[extents.length];
  }

  void forgetContents() {
    isLoaded = false;
  }

  /** Copies a block in, unless it holds that already. */
  void load(int[] block, Object memory, long from, Frame frame) {
    if (!resize(block) || from != start || !isLoaded) {
      inward.run(extents, memory, from, frame.array(register), frame.offset(register));
      start = from;
      isLoaded = true;
    }
  }

  void store(int[] block, Object memory, long to, Frame frame) {
    resize(block);
    requireNonNull(outward).run(extents, frame.array(register), frame.offset(register), memory, to);
  }

  /** Tells whether its extents stay as they were. */
  private boolean resize(int[] block) {
    boolean isSame = true;
    for (int axis = 0; axis < extents.length; axis++) {
      long extent = steps[axis] == 0 ? 1 : block[axis];
      isSame &= extent == extents[axis];
      extents[axis] = extent;
    }
    return isSame;
  }
}
