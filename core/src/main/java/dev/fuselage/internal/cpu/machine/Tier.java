package dev.fuselage.internal.cpu.machine;

/** Whether scalar or vector code runs. */
public enum Tier {
  /** Scalar code, until the JIT has made the vector code quicker. */
  AUTO,
  /** Vector code from the first element, however slow it is then. */
  ALWAYS,
  /** Scalar code. */
  NEVER
}
