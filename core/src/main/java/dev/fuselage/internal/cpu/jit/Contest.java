package dev.fuselage.internal.cpu.jit;

/** Scalar and vector code that do the same work on a sample. */
public interface Contest {
  void runScalar();

  void runVector();

  /** Calls the vector code on no elements. The JIT counts calls, and takes the busiest first. */
  void callVector();

  /**
   * Takes the vector code down its rare paths, which the JIT leaves out unless it has seen them.
   */
  default void rehearse() {}
}
