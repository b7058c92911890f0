package dev.fuselage.internal.blob;

import dev.fuselage.type.BlobType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Measures, checks and initializes the bytes of blobs. Nothing in them is trusted. */
public final class BlobFormat {
  public static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED;
  public static final long COUNT_OFFSET = Integer.BYTES;
  public static final long HEADER_BYTES = 2 * Integer.BYTES;

  /** The index of a slot that is free, and the link at the end of a list. */
  public static final int NONE = -1;

  private BlobFormat() {}

  public static long byteSize(BlobType type, int[] capacities) {
    int wanted = arrayCount(type);
    if (capacities.length != wanted
        || IntStream.of(capacities).anyMatch(capacity -> capacity < 0)) {
      throw new IllegalArgumentException(
          "this blob needs "
              + wanted
              + " capacities of 0 or more, one for each array, not "
              + Arrays.toString(capacities));
    }
    try {
      return plannedSize(type, IntBuffer.wrap(capacities));
    } catch (ArithmeticException overflow) {
      throw new IllegalArgumentException(
          "a blob with the capacities " + Arrays.toString(capacities) + " is too large", overflow);
    }
  }

  /** Writes an empty blob at the start of {@code memory}, and gives its bytes. */
  public static MemorySegment initialize(BlobType type, MemorySegment memory, int[] capacities) {
    long size = byteSize(type, capacities);
    if (size > memory.byteSize()) {
      throw new IllegalArgumentException(
          "a blob of " + size + " bytes does not fit in " + memory.byteSize());
    }
    MemorySegment blob = memory.asSlice(0, size);
    writeCapacities(type, blob, 0, IntBuffer.wrap(capacities));
    clear(type, blob, 0);
    return blob;
  }

  /**
   * The bytes of the blob at the start of {@code memory}, once every part of it has been checked.
   */
  public static MemorySegment checked(BlobType type, MemorySegment memory) {
    return memory.asSlice(0, measure(type, memory, 0, true));
  }

  /** The size of the blob at {@code start}, from its headers and those of first items. */
  public static long measure(BlobType type, MemorySegment memory, long start) {
    return measure(type, memory, start, false);
  }

  /** The count of the array at {@code start}. */
  public static int count(MemorySegment memory, long start) {
    int capacity = memory.get(INT, start);
    int count = memory.get(INT, start + COUNT_OFFSET);
    if (count < 0 || count > capacity) {
      throw malformed(start, "has a count of " + count + " and a capacity of " + capacity);
    }
    return count;
  }

  /** Zeroes the numbers and empties the arrays of the blob at {@code start}; gives its size. */
  public static long clear(BlobType type, MemorySegment memory, long start) {
    long size = measure(type, memory, start);
    switch (type) {
      case BlobType.Plain _ -> memory.asSlice(start, size).fill((byte) 0);
      case BlobType.Composite composite -> {
        long at = start;
        for (BlobType.Member member : composite.members()) {
          at += clear(member.type(), memory, at);
        }
      }
      case BlobType.Array array -> {
        memory.set(INT, start + COUNT_OFFSET, 0);
        if (size > HEADER_BYTES) {
          long itemSize = clear(array.item(), memory, start + HEADER_BYTES);
          if (array.hasSlots()) {
            memory.set(INT, start + HEADER_BYTES, NONE);
          }
          repeat(memory.asSlice(start + HEADER_BYTES, size - HEADER_BYTES), itemSize);
        }
      }
    }
    return size;
  }

  private static long measure(BlobType type, MemorySegment memory, long start, boolean everyItem) {
    return switch (type) {
      case BlobType.Plain plain -> fitting(plain.dtype().byteSize(), memory, start);
      case BlobType.Composite composite -> {
        long size = 0;
        for (BlobType.Member member : composite.members()) {
          size += measure(member.type(), memory, start + size, everyItem);
        }
        yield size;
      }
      case BlobType.Array array -> measureArray(array, memory, start, everyItem);
    };
  }

  private static long measureArray(
      BlobType.Array array, MemorySegment memory, long start, boolean everyItem) {
    long first = start + fitting(HEADER_BYTES, memory, start);
    int count = count(memory, start);
    int capacity = memory.get(INT, start);
    long itemSize = capacity == 0 ? 1 : measure(array.item(), memory, first, false);
    long room = memory.byteSize() - first;
    if (capacity > room / itemSize) {
      throw malformed(
          start,
          "has a capacity of "
              + capacity
              + " items of "
              + itemSize
              + " bytes, but only "
              + room
              + " bytes follow");
    }
    if (everyItem && (array.hasSlots() || arrayCount(array.item()) > 0)) {
      int taken = 0;
      for (int slot = 0; slot < capacity; slot++) {
        long size = measure(array.item(), memory, first + slot * itemSize, true);
        if (size != itemSize) {
          throw malformed(
              start, "has items of " + itemSize + " bytes, but item " + slot + " has " + size);
        }
        taken += array.hasSlots() && memory.get(INT, first + slot * itemSize) != NONE ? 1 : 0;
      }
      if (array.hasSlots() && taken != count) {
        throw malformed(start, "has a count of " + count + ", but " + taken + " slots are taken");
      }
    }
    return HEADER_BYTES + capacity * itemSize;
  }

  private static long fitting(long size, MemorySegment memory, long start) {
    if (size > memory.byteSize() - start) {
      throw new IllegalArgumentException(
          "the blob needs "
              + size
              + " bytes at byte "
              + start
              + ", but its memory ends at "
              + memory.byteSize());
    }
    return size;
  }

  private static int arrayCount(BlobType type) {
    return switch (type) {
      case BlobType.Plain _ -> 0;
      case BlobType.Array array -> 1 + arrayCount(array.item());
      case BlobType.Composite composite ->
          composite.members().stream().mapToInt(member -> arrayCount(member.type())).sum();
    };
  }

  private static long plannedSize(BlobType type, IntBuffer capacities) {
    return switch (type) {
      case BlobType.Plain plain -> plain.dtype().byteSize();
      case BlobType.Array array ->
          Math.addExact(
              HEADER_BYTES,
              Math.multiplyExact((long) capacities.get(), plannedSize(array.item(), capacities)));
      case BlobType.Composite composite -> {
        long size = 0;
        for (BlobType.Member member : composite.members()) {
          size = Math.addExact(size, plannedSize(member.type(), capacities));
        }
        yield size;
      }
    };
  }

  /** Writes the headers that {@link #measure} reads: none in items after an array's first. */
  private static void writeCapacities(
      BlobType type, MemorySegment memory, long start, IntBuffer capacities) {
    if (type instanceof BlobType.Composite composite) {
      long at = start;
      for (BlobType.Member member : composite.members()) {
        writeCapacities(member.type(), memory, at, capacities);
        at += measure(member.type(), memory, at);
      }
    } else if (type instanceof BlobType.Array array) {
      int capacity = capacities.get();
      memory.set(INT, start, capacity);
      memory.set(INT, start + COUNT_OFFSET, 0);
      if (capacity > 0) {
        writeCapacities(array.item(), memory, start + HEADER_BYTES, capacities);
      } else {
        capacities.position(capacities.position() + arrayCount(array.item()));
      }
    }
  }

  /** Fills {@code items} with copies of the first. */
  private static void repeat(MemorySegment items, long itemSize) {
    for (long filled = itemSize; filled < items.byteSize(); filled *= 2) {
      MemorySegment.copy(items, 0, items, filled, Math.min(filled, items.byteSize() - filled));
    }
  }

  private static IllegalArgumentException malformed(long start, String fault) {
    return new IllegalArgumentException("the array at byte " + start + " of the blob " + fault);
  }
}
