package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Memory that generated code reaches by computed offsets. Each call site sees one subclass as a
 * rule, so the JIT reduces an access to an array's load or store. Bits above the type's width mean
 * nothing.
 */
class TableMemory {
  static final TableMemory[] NONE = {};

  private static final VarHandle INTS = ValueLayout.JAVA_INT.varHandle();
  private static final VarHandle LONGS = ValueLayout.JAVA_LONG.varHandle();

  final long origin;
  final ScalarType type;

  /** The Java array that is the whole buffer, if there is one, and its length. */
  final @Nullable Object elements;

  final int length;
  private final Buffer buffer;

  private TableMemory(Region region) {
    this.buffer = region.buffer();
    this.type = region.type();
    this.origin = region.layout().offset();
    this.elements = buffer.array(type);
    this.length = elements == null ? 0 : (int) (buffer.byteSize() >> type.sizeShift());
  }

  static TableMemory of(Region region) {
    Object array = region.buffer().array(region.type());
    if (array == null) {
      return region.type() != ScalarType.BOOL && region.buffer().array() instanceof long[] words
          ? new InWords(region, words)
          : new TableMemory(region);
    }
    return switch (region.type().carrier()) {
      case F64 -> new Doubles(region, (double[]) array);
      case I64 -> new Longs(region, (long[]) array);
      case F32 -> new Floats(region, (float[]) array);
      case I32 -> new Ints(region, (int[]) array);
      case I8 -> new Bytes(region, (byte[]) array);
      case BOOL -> new Booleans(region, (boolean[]) array);
      default -> new TableMemory(region);
    };
  }

  long get(long offset) {
    return buffer.get(type, origin + offset);
  }

  void set(long offset, long bits) {
    buffer.set(type, origin + offset, bits);
  }

  /**
   * As {@link #get}, by an index from the start of the buffer, which takes half the instructions.
   */
  long element(int index) {
    return buffer.get(type, (long) index * type.byteSize());
  }

  void setElement(int index, long bits) {
    buffer.set(type, (long) index * type.byteSize(), bits);
  }

  /** As {@link #get}, or 0 outside the buffer. */
  final long getIfInside(long offset) {
    long at = origin + offset;
    return at >= 0 && at <= buffer.byteSize() - type.byteSize() ? get(offset) : 0;
  }

  /** Updates an element atomically, and gives its old bits. */
  final long update(long offset, long first, long second, AtomicUpdate update) {
    MemorySegment memory = buffer.segment();
    long at = origin + offset;
    boolean wide = type.byteSize() == Long.BYTES;
    if (update == AtomicUpdate.ADD && !type.isFloat()) {
      return wide
          ? (long) LONGS.getAndAdd(memory, at, first)
          : (int) INTS.getAndAdd(memory, at, (int) first);
    }
    while (true) {
      long old =
          type.canonical(
              wide ? (long) LONGS.getVolatile(memory, at) : (int) INTS.getVolatile(memory, at));
      long next = update.apply(type, old, type.canonical(first), type.canonical(second));
      if (next == old
          || (wide
              ? LONGS.compareAndSet(memory, at, old, next)
              : INTS.compareAndSet(memory, at, (int) old, (int) next))) {
        return old;
      }
    }
  }

  /** A field of structs of mixed types. */
  private static final class InWords extends TableMemory {
    private final long[] words;
    private final int size;

    InWords(Region region, long[] words) {
      super(region);
      this.words = words;
      this.size = type.byteSize();
    }

    @Override
    long get(long offset) {
      long at = origin + offset;
      return (at & (size - 1)) == 0 ? words[(int) (at >> 3)] >>> (at << 3) : super.get(offset);
    }

    @Override
    void set(long offset, long bits) {
      MemorySegment memory = MemorySegment.ofArray(words);
      switch (size) {
        case Long.BYTES -> memory.set(ValueLayout.JAVA_LONG_UNALIGNED, origin + offset, bits);
        case Integer.BYTES ->
            memory.set(ValueLayout.JAVA_INT_UNALIGNED, origin + offset, (int) bits);
        default -> super.set(offset, bits);
      }
    }
  }

  private static final class Doubles extends TableMemory {
    private final double[] array;

    Doubles(Region region, double[] array) {
      super(region);
      this.array = array;
    }

    @Override
    long get(long offset) {
      long at = origin + offset;
      return (at & 7) == 0 ? element((int) (at >> 3)) : super.get(offset);
    }

    @Override
    void set(long offset, long bits) {
      long at = origin + offset;
      if ((at & 7) == 0) {
        setElement((int) (at >> 3), bits);
      } else {
        super.set(offset, bits);
      }
    }

    @Override
    long element(int index) {
      return Double.doubleToRawLongBits(array[index]);
    }

    @Override
    void setElement(int index, long bits) {
      array[index] = Double.longBitsToDouble(bits);
    }
  }

  private static final class Longs extends TableMemory {
    private final long[] array;

    Longs(Region region, long[] array) {
      super(region);
      this.array = array;
    }

    @Override
    long get(long offset) {
      long at = origin + offset;
      return (at & 7) == 0 ? element((int) (at >> 3)) : super.get(offset);
    }

    @Override
    void set(long offset, long bits) {
      long at = origin + offset;
      if ((at & 7) == 0) {
        setElement((int) (at >> 3), bits);
      } else {
        super.set(offset, bits);
      }
    }

    @Override
    long element(int index) {
      return array[index];
    }

    @Override
    void setElement(int index, long bits) {
      array[index] = bits;
    }
  }

  private static final class Floats extends TableMemory {
    private final float[] array;

    Floats(Region region, float[] array) {
      super(region);
      this.array = array;
    }

    @Override
    long get(long offset) {
      long at = origin + offset;
      return (at & 3) == 0 ? element((int) (at >> 2)) : super.get(offset);
    }

    @Override
    void set(long offset, long bits) {
      long at = origin + offset;
      if ((at & 3) == 0) {
        setElement((int) (at >> 2), bits);
      } else {
        super.set(offset, bits);
      }
    }

    @Override
    long element(int index) {
      return Float.floatToRawIntBits(array[index]);
    }

    @Override
    void setElement(int index, long bits) {
      array[index] = Float.intBitsToFloat((int) bits);
    }
  }

  private static final class Ints extends TableMemory {
    private final int[] array;

    Ints(Region region, int[] array) {
      super(region);
      this.array = array;
    }

    @Override
    long get(long offset) {
      long at = origin + offset;
      return (at & 3) == 0 ? element((int) (at >> 2)) : super.get(offset);
    }

    @Override
    void set(long offset, long bits) {
      long at = origin + offset;
      if ((at & 3) == 0) {
        setElement((int) (at >> 2), bits);
      } else {
        super.set(offset, bits);
      }
    }

    @Override
    long element(int index) {
      return array[index];
    }

    @Override
    void setElement(int index, long bits) {
      array[index] = (int) bits;
    }
  }

  private static final class Bytes extends TableMemory {
    private final byte[] array;

    Bytes(Region region, byte[] array) {
      super(region);
      this.array = array;
    }

    @Override
    long get(long offset) {
      return element((int) (origin + offset));
    }

    @Override
    void set(long offset, long bits) {
      setElement((int) (origin + offset), bits);
    }

    @Override
    long element(int index) {
      return array[index];
    }

    @Override
    void setElement(int index, long bits) {
      array[index] = (byte) bits;
    }
  }

  private static final class Booleans extends TableMemory {
    private final boolean[] array;

    Booleans(Region region, boolean[] array) {
      super(region);
      this.array = array;
    }

    @Override
    long get(long offset) {
      return element((int) (origin + offset));
    }

    @Override
    void set(long offset, long bits) {
      setElement((int) (origin + offset), bits);
    }

    @Override
    long element(int index) {
      return array[index] ? 1 : 0;
    }

    @Override
    void setElement(int index, long bits) {
      array[index] = bits != 0;
    }
  }
}
