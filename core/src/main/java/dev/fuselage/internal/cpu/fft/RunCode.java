package dev.fuselage.internal.cpu.fft;

/** A generated loop along the lanes of a {@link Run}. */
abstract class RunCode {
  /** Runs these lanes, which are whole vectors, or none. */
  abstract void run(Run run, int firstLane, int endLane);
}
