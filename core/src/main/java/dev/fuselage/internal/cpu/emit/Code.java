package dev.fuselage.internal.cpu.emit;

/** A {@link LoopNest} at one {@link Unrolling}, compiled. */
public abstract class Code {
  Code() {}

  /**
   * Runs the same lanes of some rows, and gives the first lane that it did not run. It stops short
   * of a part of a pass. Vector code also stops at a rare or failing lane, so it gets one row at a
   * time if there may be one.
   *
   * @param registers the frame's register for each of the nest's operands
   */
  public abstract int run(Frame frame, int[] registers, int firstRow, int endRow, int from, int to);
}
