package dev.fuselage.internal.memory;

import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.internal.scalar.ScalarType;

/** Makes buffers: on the heap wherever it has room, and otherwise in native memory. */
public final class Allocator {
  private static final long LARGEST_ON_HEAP = Threshold.NATIVE_BYTES.value();

  private Allocator() {}

  /** Room for {@code count} elements, whose fields hold anything and whose padding is zero. */
  public static Buffer allocate(Element element, long count) {
    return allocate(element.carrier(), count * element.byteSize(), !element.hasPadding());
  }

  /** Room for {@code count} elements that hold anything. */
  public static Buffer allocate(ScalarType type, long count) {
    return allocate(type.carrier(), count * type.byteSize(), true);
  }

  /** Offers a buffer's memory for reuse at once. Nothing may touch the buffer afterwards. */
  public static void release(Buffer buffer) {
    if (buffer.residence() instanceof Residence residence) {
      residence.release();
    } else if (buffer.array() == null) {
      NativeMemory.free(buffer);
    } else if (buffer.byteSize() >= ArrayRecycler.SMALLEST) {
      ArrayRecycler.SHARED.release(buffer);
    }
  }

  /** Refuses at once a size that {@link #allocate} could never give. */
  public static void checkLimit(long bytes) {
    if (bytes > LARGEST_ON_HEAP) {
      NativeMemory.checkLimit(bytes);
    }
  }

  private static Buffer allocate(ScalarType carrier, long bytes, boolean mayBeUsed) {
    // Longs take the heap past 2^31 narrow elements, at the price of a copy through tiles.
    ScalarType type =
        bytes >> carrier.sizeShift() <= JavaArrays.MAX_LENGTH ? carrier : ScalarType.I64;
    long length = -(-bytes >> type.sizeShift());
    if (length > JavaArrays.MAX_LENGTH || bytes > LARGEST_ON_HEAP) {
      return NativeMemory.allocate(bytes);
    }
    if (bytes < ArrayRecycler.SMALLEST) {
      return Buffer.allocate(type, (int) length);
    }
    if (mayBeUsed && ArrayRecycler.SHARED.take(type, (int) length) instanceof Buffer used) {
      return used;
    }
    try {
      return ArrayRecycler.SHARED.lend(JavaArrays.allocate(type, (int) length));
    } catch (MemoryLimitException heapIsFull) {
      return NativeMemory.allocate(bytes);
    }
  }
}
