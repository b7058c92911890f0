package dev.fuselage.internal.cpu.emit;

/** Some instructions of a {@link SplitFunction}. */
abstract class Piece {
  /**
   * Runs them for one lane.
   *
   * @param values the bits of each instruction's value, to which it adds those of its own
   */
  abstract void run(Frame frame, long[] values);
}
