package dev.fuselage.internal.cpu.code;

/** The superclass of every generated class. */
abstract class Code {
  /**
   * Runs lanes from {@code from}, and gives the first that it did not run. Scalar code reaches
   * {@code to}. Vector code stops short of a part of a vector, and of one with a rare or failing
   * lane.
   *
   * @param registers the frame's register for each of the signature's
   */
  abstract int run(Frame frame, int[] registers, int from, int to);
}
