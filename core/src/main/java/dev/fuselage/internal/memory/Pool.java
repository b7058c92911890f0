package dev.fuselage.internal.memory;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Keeps working state from one use to the next, a few for each core. A thread-local would keep one
 * for each of a million virtual threads, and our class loader with it.
 *
 * @param <T> the state, which one thread at a time has
 */
public final class Pool<T> {
  /** A use may lie within another, and threads may share their slots. */
  private static final int DEPTH = 4;

  private static final int SLOTS =
      Math.min(Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 2, 64) * DEPTH;

  private final AtomicReferenceArray<@Nullable T> idle = new AtomicReferenceArray<>(SLOTS);

  /** What this thread, or one that shares its slot, gave back; or null. */
  public @Nullable T take() {
    for (int slot = firstSlot(), end = slot + DEPTH; slot < end; slot++) {
      if (idle.getPlain(slot) != null && idle.getAndSet(slot, null) instanceof T state) {
        return state;
      }
    }
    return null;
  }

  public void giveBack(T state) {
    int slot = firstSlot();
    for (int last = slot + DEPTH - 1; slot < last && idle.getPlain(slot) != null; ) {
      slot++;
    }
    idle.lazySet(slot, state);
  }

  private static int firstSlot() {
    return (int) Thread.currentThread().threadId() * DEPTH & (SLOTS - 1);
  }
}
