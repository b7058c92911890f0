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
  /** Smaller arrays are zeroed in cache, and cost less new than tracked. */
  static final long SMALLEST = 1 << 18;

  static final ArrayRecycler SHARED = new ArrayRecycler(Runtime.getRuntime().maxMemory() / 4);

  private static final int MOST_TRACKED = 256;

  private final long byteLimit;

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
  synchronized @Nullable Object take(ScalarType type, int length) {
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

  private Loan forget(int index) {
    Loan loan = loans.remove(index);
    bytes -= loan.bytes;
    return loan;
  }
}
