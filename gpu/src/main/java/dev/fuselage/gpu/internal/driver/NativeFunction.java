package dev.fuselage.gpu.internal.driver;

/** A function of a C library, as its header declares it. */
public interface NativeFunction {
  /** The exported name, with any version suffix. */
  String symbol();

  /**
   * The result and then the parameters, a letter for each: {@code i} for a 32-bit integer, {@code
   * l} for a 64-bit one, and {@code p} for a pointer.
   */
  String signature();
}
