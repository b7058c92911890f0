package dev.fuselage.internal.memory;

import dev.fuselage.internal.scalar.ScalarType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Primitive arrays of a type that is known only at run time. */
public final class JavaArrays {
  /** The longest array that every JVM allows. */
  public static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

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
    return switch (array) {
      case double[] _ -> ScalarType.F64;
      case long[] _ -> ScalarType.I64;
      case float[] _ -> ScalarType.F32;
      case int[] _ -> ScalarType.I32;
      case boolean[] _ -> ScalarType.BOOL;
      case byte[] _ -> ScalarType.I8;
      case short[] _ -> ScalarType.I16;
      case char[] _ -> ScalarType.U16;
      default -> throw notPrimitive(array);
    };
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
    return switch (array) {
      case double[] doubles -> Double.doubleToRawLongBits(doubles[index]);
      case long[] longs -> longs[index];
      case float[] floats -> Float.floatToRawIntBits(floats[index]);
      case int[] ints -> ints[index];
      case boolean[] booleans -> booleans[index] ? 1 : 0;
      case byte[] bytes -> bytes[index];
      case short[] shorts -> shorts[index];
      default -> throw notPrimitive(array);
    };
  }

  public static void set(Object array, int index, long bits) {
    switch (array) {
      case double[] doubles -> doubles[index] = Double.longBitsToDouble(bits);
      case long[] longs -> longs[index] = bits;
      case float[] floats -> floats[index] = Float.intBitsToFloat((int) bits);
      case int[] ints -> ints[index] = (int) bits;
      case boolean[] booleans -> booleans[index] = (byte) bits != 0;
      case byte[] bytes -> bytes[index] = (byte) bits;
      case short[] shorts -> shorts[index] = (short) bits;
      default -> throw notPrimitive(array);
    }
  }

  /** Sets {@code count} elements from {@code start} to the same bits. */
  public static void fill(Object array, int start, int count, long bits) {
    int end = start + count;
    switch (array) {
      case double[] doubles -> Arrays.fill(doubles, start, end, Double.longBitsToDouble(bits));
      case long[] longs -> Arrays.fill(longs, start, end, bits);
      case float[] floats -> Arrays.fill(floats, start, end, Float.intBitsToFloat((int) bits));
      case int[] ints -> Arrays.fill(ints, start, end, (int) bits);
      case boolean[] booleans -> Arrays.fill(booleans, start, end, bits != 0);
      case byte[] bytes -> Arrays.fill(bytes, start, end, (byte) bits);
      case short[] shorts -> Arrays.fill(shorts, start, end, (short) bits);
      default -> throw notPrimitive(array);
    }
  }

  /** Copies {@code count} elements between arrays of one type, each with its own step. */
  public static void copy(
      Object source, int from, int fromStep, Object target, int to, int toStep, int count) {
    if (toStep == 1 && fromStep == 1) {
      System.arraycopy(source, from, target, to, count);
    } else if (toStep == 1 && fromStep == 0) {
      fill(target, to, count, get(source, from));
    } else {
      copyStrided(source, from, fromStep, target, to, toStep, count);
    }
  }

  private static void copyStrided(
      Object source, int from, int fromStep, Object target, int to, int toStep, int count) {
    switch (source) {
      case double[] in when target instanceof double[] out -> {
        for (int i = 0; i < count; i++) {
          out[to + i * toStep] = in[from + i * fromStep];
        }
      }
      case long[] in when target instanceof long[] out -> {
        for (int i = 0; i < count; i++) {
          out[to + i * toStep] = in[from + i * fromStep];
        }
      }
      case float[] in when target instanceof float[] out -> {
        for (int i = 0; i < count; i++) {
          out[to + i * toStep] = in[from + i * fromStep];
        }
      }
      case int[] in when target instanceof int[] out -> {
        for (int i = 0; i < count; i++) {
          out[to + i * toStep] = in[from + i * fromStep];
        }
      }
      case boolean[] in when target instanceof boolean[] out -> {
        for (int i = 0; i < count; i++) {
          out[to + i * toStep] = in[from + i * fromStep];
        }
      }
      case byte[] in when target instanceof byte[] out -> {
        for (int i = 0; i < count; i++) {
          out[to + i * toStep] = in[from + i * fromStep];
        }
      }
      case short[] in when target instanceof short[] out -> {
        for (int i = 0; i < count; i++) {
          out[to + i * toStep] = in[from + i * fromStep];
        }
      }
      default -> throw notPrimitive(source);
    }
  }

  private static IllegalArgumentException notPrimitive(Object array) {
    return new IllegalArgumentException("not a primitive array: " + array.getClass().getTypeName());
  }
}
