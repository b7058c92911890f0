package dev.fuselage.internal.memory;

import java.io.IOException;
import java.io.UncheckedIOException;

/** The JVM reports a bus error in a memory access as an {@link InternalError}. */
public final class MemoryFaults {
  private MemoryFaults() {}

  /** The exception for a fault; any other internal error is thrown again. */
  public static UncheckedIOException explain(InternalError error) {
    if (!String.valueOf(error.getMessage()).contains("unsafe memory access")) {
      throw error;
    }
    return new UncheckedIOException(
        new IOException(
            "a mapped file was truncated, or its disk failed or filled up, while it was in use",
            error));
  }
}
