package dev.fuselage.internal.cpu.code;

/** Which of a stage's two forms runs. */
public enum Tier {
  /** Scalar code, until the JIT has made the vector code quicker. */
  AUTO,
  /** Vector code from the first element, however slow it is then. */
  ALWAYS,
  /** Scalar code. */
  NEVER
}
