package dev.fuselage.internal.memory;

import dev.fuselage.internal.scalar.ScalarType;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reuses the large arrays of dead buffers, because zeroing a new one on one thread can cost more
 * than the kernel that fills it.
 *
 * <p>Unless a buffer is released, only the collector knows when it dies, so it is watched through a
 * weak reference. Its array is held softly, which lets the collector take it back before the heap
 * would run out, and the arrays so held are limited to a share of the heap.
 */
final class ArrayRecycler {
  static final long SMALLEST = Threshold.RECYCLED_BYTES.value();

  static final ArrayRecycler SHARED = new ArrayRecycler(Runtime.getRuntime().maxMemory() / 4);

  private static final long SMALLEST_WATCHED = Threshold.WATCHED_BYTES.value();

  private static final int MOST_TRACKED = 256;

  private static final long BYPASSES_YOUNG = 2 << 20;

  /** Half the room for survivors that the launcher's flags leave. */
  private static final long MOST_YOUNG_WATCHED = 2 << 20;

  /**
   * A witness that was promoted outlasts young collections, so it is replaced after these bytes.
   */
  private static final long WITNESS_STALE = 256 << 20;

  private static final int LOOP_SUSPECTED = 2;
  private static final long MOST_GARBAGE = 32 << 20;
  private static final int GARBAGE_PIECE = 128 << 10;

  private final long byteLimit;

  @SuppressWarnings("UnusedVariable") // or the JIT would not allocate it
  private byte @Nullable [] garbage;

  /** Oldest first. */
  private final List<Loan> loans = new ArrayList<>();

  private long bytes;

  /** Cleared by the next collection. */
  private WeakReference<@Nullable Object> witness = new WeakReference<>(null);

  /** Offered to be watched since the last collection. */
  private long youngBytes;

  ArrayRecycler(long byteLimit) {
    this.byteLimit = byteLimit;
  }

  /** An array, free for reuse once the reference to its buffer is cleared. */
  private static final class Loan extends WeakReference<Buffer> {
    /** Soft if it is watched. Otherwise weak, so that it lasts only until the next collection. */
    final Reference<Object> array;

    final ScalarType type;
    final long bytes;

    Loan(Buffer buffer, Reference<Object> array, ScalarType type) {
      super(buffer);
      this.array = array;
      this.type = type;
      this.bytes = buffer.byteSize();
    }
  }

  /** A buffer of a free array of this type and length, the one lent last; or null. */
  @Nullable Buffer take(ScalarType type, int length) {
    long size = (long) length * type.byteSize();
    Buffer free = takeFree(type, size);
    return free == null && size >= BYPASSES_YOUNG && countLent(type, size) >= LOOP_SUSPECTED
        ? hastenCollection(type, size)
        : free;
  }

  /** Makes a buffer of a new array, which comes back when released or, if watched, when dead. */
  synchronized Buffer lend(Object array) {
    Buffer buffer = Buffer.recyclable(array);
    long size = buffer.byteSize();
    if (size >= BYPASSES_YOUNG || (size >= SMALLEST_WATCHED && admitYoung(size))) {
      track(new Loan(buffer, new SoftReference<>(array), JavaArrays.typeOf(array)));
    }
    return buffer;
  }

  /** Takes back the array of a buffer that was lent; any other buffer is left alone. */
  synchronized void release(Buffer buffer) {
    Object array = buffer.surrenderArray();
    if (array == null) {
      return;
    }
    for (int i = loans.size() - 1; i >= 0; i--) {
      if (loans.get(i).refersTo(buffer)) {
        loans.get(i).clear();
        return;
      }
    }
    Loan ended = new Loan(buffer, new WeakReference<>(array), JavaArrays.typeOf(array));
    ended.clear();
    track(ended);
  }

  private synchronized @Nullable Buffer takeFree(ScalarType type, long size) {
    for (int i = loans.size() - 1; i >= 0; i--) {
      Loan loan = loans.get(i);
      if (loan.type == type && loan.bytes == size && loan.refersTo(null)) {
        Object array = forget(i).array.get();
        if (array != null) {
          return loan.array instanceof SoftReference<?> ? renew(loan, array) : lend(array);
        }
      }
    }
    return null;
  }

  private Buffer renew(Loan ended, Object array) {
    Buffer buffer = Buffer.recyclable(array);
    track(new Loan(buffer, ended.array, ended.type));
    return buffer;
  }

  private synchronized int countLent(ScalarType type, long size) {
    int count = 0;
    for (Loan loan : loans) {
      count += loan.type == type && loan.bytes == size ? 1 : 0;
    }
    return count;
  }

  /**
   * Large arrays bypass the young generation, so a loop that allocates nothing else would grow the
   * heap to its limit before any collection found a dead buffer. This spends a part of what the new
   * array would cost on small garbage instead, and gives a buffer if that set one free.
   */
  private @Nullable Buffer hastenCollection(ScalarType type, long size) {
    Buffer free = null;
    for (long left = Math.min(size / 2, MOST_GARBAGE);
        left > 0 && free == null;
        left -= GARBAGE_PIECE) {
      garbage = new byte[GARBAGE_PIECE];
      free = takeFree(type, size);
    }
    return free;
  }

  /**
   * A collection copies every young array that is watched, dead or not, and once they overflow the
   * room for survivors the heap grows by gigabytes. So only a few join for each collection.
   */
  private boolean admitYoung(long size) {
    if (witness.refersTo(null) || youngBytes > WITNESS_STALE) {
      witness = new WeakReference<>(new Object());
      youngBytes = 0;
    }
    youngBytes += size;
    return youngBytes <= MOST_YOUNG_WATCHED;
  }

  private void track(Loan loan) {
    if (loan.bytes <= byteLimit) {
      loans.add(loan);
      bytes += loan.bytes;
      while (bytes > byteLimit || loans.size() > MOST_TRACKED) {
        forget(0);
      }
    }
  }

  private Loan forget(int index) {
    Loan loan = loans.remove(index);
    bytes -= loan.bytes;
    return loan;
  }
}
