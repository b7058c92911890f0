package dev.fuselage.internal.memory;

import dev.fuselage.internal.scalar.ScalarType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Primitive arrays of a type that is known only at run time. Every small operation comes through
 * here, so types are told by {@code instanceof}: a pattern switch is slow until C2 has compiled it.
 */
public final class JavaArrays {
  /** The longest array that every JVM allows. */
  public static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  /** Fewer elements are copied one by one sooner than the JVM's bulk copy has started. */
  private static final int SHORTEST_BULK = 8;

  private static final int FILLED_BY_LOOP = 64;

  /** A longer run would have to be read from beyond the first-level cache. */
  private static final int LONGEST_REPEATED = 512;

  private JavaArrays() {}

  /** A new array of zeros, or a {@link dev.fuselage.error.MemoryLimitException}. */
  public static Object allocate(ScalarType type, int length) {
    long bytes = (long) length * type.byteSize();
    try {
      return Headroom.keepBeside(newArray(type, length), bytes);
    } catch (OutOfMemoryError full) {
      throw Headroom.exhausted("cannot allocate " + ByteSizes.format(bytes), full);
    }
  }

  /** A new array of one element. */
  public static Object holding(ScalarType type, long bits) {
    if (type == ScalarType.F64) {
      return new double[] {Double.longBitsToDouble(bits)};
    }
    Object array = newArray(type, 1);
    set(array, 0, bits);
    return array;
  }

  private static Object newArray(ScalarType type, int length) {
    return switch (type) {
      case BOOL -> new boolean[length];
      case I8, U8 -> new byte[length];
      case I16, U16, F16 -> new short[length];
      case I32, U32 -> new int[length];
      case I64, U64 -> new long[length];
      case F32 -> new float[length];
      case F64 -> new double[length];
    };
  }

  /** The type of a primitive array's elements. */
  public static ScalarType typeOf(Object array) {
    if (array instanceof double[]) {
      return ScalarType.F64;
    } else if (array instanceof long[]) {
      return ScalarType.I64;
    } else if (array instanceof float[]) {
      return ScalarType.F32;
    } else if (array instanceof int[]) {
      return ScalarType.I32;
    } else if (array instanceof boolean[]) {
      return ScalarType.BOOL;
    } else if (array instanceof byte[]) {
      return ScalarType.I8;
    } else if (array instanceof short[]) {
      return ScalarType.I16;
    } else if (array instanceof char[]) {
      return ScalarType.U16;
    }
    throw notPrimitive(array);
  }

  /** A segment over any primitive array but a {@code boolean[]}, which the JDK has none for. */
  public static MemorySegment segmentOf(Object array) {
    return switch (array) {
      case double[] doubles -> MemorySegment.ofArray(doubles);
      case long[] longs -> MemorySegment.ofArray(longs);
      case float[] floats -> MemorySegment.ofArray(floats);
      case int[] ints -> MemorySegment.ofArray(ints);
      case byte[] bytes -> MemorySegment.ofArray(bytes);
      case short[] shorts -> MemorySegment.ofArray(shorts);
      case char[] chars -> MemorySegment.ofArray(chars);
      default -> throw notPrimitive(array);
    };
  }

  /** The bits of an element, extended by their sign. */
  public static long get(Object array, int index) {
    if (array instanceof double[] doubles) {
      return Double.doubleToRawLongBits(doubles[index]);
    } else if (array instanceof long[] longs) {
      return longs[index];
    } else if (array instanceof float[] floats) {
      return Float.floatToRawIntBits(floats[index]);
    } else if (array instanceof int[] ints) {
      return ints[index];
    } else if (array instanceof boolean[] booleans) {
      return booleans[index] ? 1 : 0;
    } else if (array instanceof byte[] bytes) {
      return bytes[index];
    }
    return ((short[]) array)[index];
  }

  public static void set(Object array, int index, long bits) {
    if (array instanceof double[] doubles) {
      doubles[index] = Double.longBitsToDouble(bits);
    } else if (array instanceof long[] longs) {
      longs[index] = bits;
    } else if (array instanceof float[] floats) {
      floats[index] = Float.intBitsToFloat((int) bits);
    } else if (array instanceof int[] ints) {
      ints[index] = (int) bits;
    } else if (array instanceof boolean[] booleans) {
      booleans[index] = (byte) bits != 0;
    } else if (array instanceof byte[] bytes) {
      bytes[index] = (byte) bits;
    } else {
      ((short[]) array)[index] = (short) bits;
    }
  }

  /** Sets {@code count} elements from {@code start} to the same bits. */
  public static void fill(Object array, int start, int count, long bits) {
    // The JIT leaves a loop scalar if most of its runs are short, but a copy is always vectorised.
    int done = Math.min(count, FILLED_BY_LOOP);
    fillByLoop(array, start, start + done, bits);
    while (done < count) {
      int more = Math.min(Math.min(done, LONGEST_REPEATED), count - done);
      System.arraycopy(array, start, array, start + done, more);
      done += more;
    }
  }

  private static void fillByLoop(Object array, int start, int end, long bits) {
    if (array instanceof double[] doubles) {
      Arrays.fill(doubles, start, end, Double.longBitsToDouble(bits));
    } else if (array instanceof long[] longs) {
      Arrays.fill(longs, start, end, bits);
    } else if (array instanceof float[] floats) {
      Arrays.fill(floats, start, end, Float.intBitsToFloat((int) bits));
    } else if (array instanceof int[] ints) {
      Arrays.fill(ints, start, end, (int) bits);
    } else if (array instanceof boolean[] booleans) {
      Arrays.fill(booleans, start, end, bits != 0);
    } else if (array instanceof byte[] bytes) {
      Arrays.fill(bytes, start, end, (byte) bits);
    } else {
      Arrays.fill((short[]) array, start, end, (short) bits);
    }
  }

  /** Copies {@code count} elements between arrays of one type, each with its own step. */
  public static void copy(
      Object source, int from, int fromStep, Object target, int to, int toStep, int count) {
    if (count >= SHORTEST_BULK && toStep == 1 && fromStep == 1) {
      System.arraycopy(source, from, target, to, count);
    } else if (count >= SHORTEST_BULK && toStep == 1 && fromStep == 0) {
      fill(target, to, count, get(source, from));
    } else {
      StridedRuns.copy(source, from, fromStep, target, to, toStep, count);
    }
  }

  private static IllegalArgumentException notPrimitive(Object array) {
    return new IllegalArgumentException("not a primitive array: " + array.getClass().getTypeName());
  }
}
