package dev.fuselage.gpu.internal.driver;

import java.lang.foreign.MemorySegment;

/** What a launch passes for one parameter of a kernel. */
public sealed interface Argument {
  Argument NULL = new Pointer(0, 0);

  /** Device memory. Only CUDA takes an offset other than 0. */
  record Pointer(long handle, long offset) implements Argument {}

  /** A scalar or a struct. */
  record Bytes(MemorySegment value) implements Argument {}

  static Argument of(long... values) {
    return new Bytes(MemorySegment.ofArray(values));
  }
}
