package dev.fuselage.internal.memory;

import dev.fuselage.internal.scalar.ScalarType;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reuses the large arrays of dead buffers, because zeroing a new one on one thread can cost more
 * than the kernel that fills it.
 *
 * <p>Only the collector knows when a buffer dies, so each is watched through a weak reference. Its
 * array is held softly, which lets the collector take it back before the heap would run out, and
 * the arrays so held are limited to a share of the heap.
 */
final class ArrayRecycler {
  static final long SMALLEST = Threshold.RECYCLED_BYTES.value();

  static final ArrayRecycler SHARED = new ArrayRecycler(Runtime.getRuntime().maxMemory() / 4);

  private static final int MOST_TRACKED = 256;

  private static final long BYPASSES_YOUNG = 2 << 20;
  private static final int LOOP_SUSPECTED = 2;
  private static final long MOST_GARBAGE = 32 << 20;
  private static final int GARBAGE_PIECE = 16 << 10;

  private final long byteLimit;

  @SuppressWarnings("UnusedVariable") // or the JIT would not allocate it
  private byte @Nullable [] garbage;

  /** Oldest first. */
  private final List<Loan> loans = new ArrayList<>();

  private long bytes;

  ArrayRecycler(long byteLimit) {
    this.byteLimit = byteLimit;
  }

  /** An array, free for reuse once the reference to its buffer is cleared. */
  private static final class Loan extends WeakReference<Buffer> {
    final SoftReference<Object> array;
    final ScalarType type;
    final long bytes;

    Loan(Buffer buffer, Object array) {
      super(buffer);
      this.array = new SoftReference<>(array);
      this.type = JavaArrays.typeOf(array);
      this.bytes = buffer.byteSize();
    }
  }

  /** A free array of this type and length, the one used last if there are several; or null. */
  @Nullable Object take(ScalarType type, int length) {
    Object array = takeFree(type, length);
    long bytes = (long) length * type.byteSize();
    if (array == null
        && bytes >= BYPASSES_YOUNG
        && countLent(type, bytes) >= LOOP_SUSPECTED
        && hastenCollection(bytes)) {
      return takeFree(type, length);
    }
    return array;
  }

  /** Makes a buffer of {@code array}, which comes back here when the buffer dies. */
  synchronized Buffer lend(Object array) {
    Buffer buffer = Buffer.ofArray(array);
    if (buffer.byteSize() <= byteLimit) {
      loans.add(new Loan(buffer, array));
      bytes += buffer.byteSize();
      while (bytes > byteLimit || loans.size() > MOST_TRACKED) {
        forget(0);
      }
    }
    return buffer;
  }

  synchronized void release(Buffer buffer) {
    for (int i = loans.size() - 1; i >= 0; i--) {
      if (loans.get(i).refersTo(buffer)) {
        loans.get(i).clear();
        return;
      }
    }
  }

  private synchronized @Nullable Object takeFree(ScalarType type, int length) {
    for (int i = loans.size() - 1; i >= 0; i--) {
      Loan loan = loans.get(i);
      if (loan.type == type
          && loan.bytes == (long) length * type.byteSize()
          && loan.refersTo(null)) {
        Object array = forget(i).array.get();
        if (array != null) {
          return array;
        }
      }
    }
    return null;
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
   * array would cost on small garbage instead, and tells whether that brought about a young
   * collection.
   */
  private boolean hastenCollection(long arrayBytes) {
    WeakReference<Object> witness = new WeakReference<>(new Object());
    for (long left = Math.min(arrayBytes / 2, MOST_GARBAGE);
        left > 0 && !witness.refersTo(null);
        left -= GARBAGE_PIECE) {
      garbage = new byte[GARBAGE_PIECE];
    }
    return witness.refersTo(null);
  }

  private Loan forget(int index) {
    Loan loan = loans.remove(index);
    bytes -= loan.bytes;
    return loan;
  }
}
