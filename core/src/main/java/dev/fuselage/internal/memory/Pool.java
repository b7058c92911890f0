package dev.fuselage.internal.memory;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Keeps working state from one use to the next, about one for each core. A thread-local would keep
 * one for each of a million virtual threads, and our class loader with it.
 *
 * @param <T> the state, which one thread at a time has
 */
public final class Pool<T> {
  private static final int SLOTS =
      Math.min(Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 2, 64);

  private final AtomicReferenceArray<@Nullable T> idle = new AtomicReferenceArray<>(SLOTS);

  /** What this thread, or one that shares its slot, gave back; or null. */
  public @Nullable T take() {
    return idle.getAndSet(slot(), null);
  }

  public void giveBack(T state) {
    idle.lazySet(slot(), state);
  }

  private static int slot() {
    return (int) Thread.currentThread().threadId() & (SLOTS - 1);
  }
}
