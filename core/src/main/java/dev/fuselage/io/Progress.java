package dev.fuselage.io;

import dev.fuselage.internal.io.Watching;

/**
 * Hears how far long work has come: the reading of a file, or a loop in a script.
 *
 * {@snippet :
 * Progress log = (name, total) -> done -> IO.println(name + ": " + done + " of " + total);
 * Path file = Files.createTempFile("ones", ".npy");
 * Npy.save(file, ones(10));
 * NdArray loaded = log.call(() -> Npy.load(file));
 * }
 */
@FunctionalInterface
public interface Progress {
  /** The total of work whose length is not known. */
  long UNKNOWN = -1;

  /** One piece of work. Pieces may nest. */
  @FunctionalInterface
  interface Task extends AutoCloseable {
    /** So many bytes or passes are done. It is called often, on the working thread. */
    void advanceTo(long done);

    /** The work has ended, finished or not. */
    @Override
    default void close() {}
  }

  /** Work has begun, of {@code total} bytes or passes. */
  Task start(String name, long total);

  /** Runs {@code action}, and hears of the work that it does on this thread. */
  default <T, X extends Throwable> T call(ScopedValue.CallableOp<T, X> action) throws X {
    return ScopedValue.where(Watching.PROGRESS, this).call(action);
  }

  /** The one whose {@link #call} is running on this thread, or else one that does nothing. */
  static Progress current() {
    return Watching.PROGRESS.orElse(Watching.NOBODY);
  }
}
