package dev.fuselage.internal.ops;

import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.NioBuffers;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.Wraps;
import dev.fuselage.internal.codec.Codecs;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Shares memory with Java, and hands elements back to it. */
public final class Exchange {
  private static final int CHUNK = Threshold.STREAMED.intValue();

  private Exchange() {}

  /** The 1-d array over a primitive array or a buffer, of its own dtype; a segment is uint8. */
  public static ArrayHandle wrap(Object memory) {
    return switch (Objects.requireNonNull(memory, "memory")) {
      case MemorySegment segment -> Wraps.segment(segment);
      case java.nio.Buffer buffer -> NioBuffers.wrap(buffer);
      case Object row
          when row.getClass().isArray() && row.getClass().componentType().isPrimitive() ->
          Wraps.array(row);
      case Object other when Codecs.decoded(other) instanceof ArrayHandle shared -> shared;
      default ->
          throw new IllegalArgumentException(
              "cannot wrap a "
                  + memory.getClass().getTypeName()
                  + ": only a flat primitive array, a buffer, a MemorySegment or a type with an"
                  + " ArrayCodec; array(...) copies other data");
    };
  }

  /** The first bytes of {@code memory} as a C-ordered array; with no shape, all of them. */
  public static ArrayHandle wrap(Object memory, DType dtype, long... wanted) {
    ArrayHandle own = wrap(memory);
    if (own.dtype() == DType.BOOL && dtype != DType.BOOL) {
      throw new DTypeException("a boolean[] can be wrapped only as bool, not as " + dtype);
    }
    if (!own.layout().isDense(own.dtype().byteSize())) {
      throw new IllegalArgumentException(
          "strided memory can be wrapped only with its own dtype and shape");
    }
    long bytes = own.size() * own.dtype().byteSize();
    if (wanted.length == 0 && (dtype.byteSize() == 0 || bytes % dtype.byteSize() != 0)) {
      throw new IllegalArgumentException(
          bytes + " bytes are not a whole number of " + dtype + " elements");
    }
    long[] shape = wanted.length == 0 ? new long[] {bytes / dtype.byteSize()} : wanted.clone();
    Shapes.check(shape, dtype.byteSize());
    long needed = Shapes.size(shape) * dtype.byteSize();
    if (needed > bytes) {
      throw new IllegalArgumentException(
          "a "
              + dtype
              + " array of shape "
              + Shapes.format(shape)
              + " needs "
              + needed
              + " bytes, but the memory has "
              + bytes);
    }
    return own.view(dtype, Layout.dense(shape, dtype.byteSize()).shifted(own.layout().offset()));
  }

  /** Writes the elements in C order to the start of {@code memory}. */
  public static void copyTo(NdArray array, Object memory) {
    ArrayHandle target = wrap(memory);
    boolean raw = memory instanceof MemorySegment || memory instanceof ByteBuffer;
    long[] shape = array.ndim() == 0 ? new long[] {1} : array.shape();
    wrap(memory, raw ? array.dtype() : target.dtype(), shape).assign(array);
  }

  /** A new Java array of the elements in C order, converted to a real {@code dtype}. */
  public static Object toJavaArray(NdArray array, DType dtype) {
    requireReal(array.dtype());
    return Reads.toJavaArray(Casts.to(array, dtype));
  }

  /** The elements in C order, as they are at the call. */
  public static DoubleStream doubles(NdArray array) {
    return chunks(array, DType.FLOAT64)
        .flatMapToDouble(chunk -> Arrays.stream(chunk.toDoubleArray()));
  }

  /** The elements in C order, as they are at the call. */
  public static LongStream longs(NdArray array) {
    return chunks(array, DType.INT64).flatMapToLong(chunk -> Arrays.stream(chunk.toLongArray()));
  }

  /** The only element, as a Java value that holds it exactly. */
  public static Object item(NdArray array) {
    Reads.offsetOfOnly(array);
    NdArray only = array.ndim() == 0 ? array : array.reshape();
    return only.dtype().isComplex()
        ? new Complex(only.real().toDouble(), only.imag().toDouble())
        : only.at().get();
  }

  public static boolean isTrue(NdArray array) {
    NdArray truth = Casts.to(array, DType.BOOL);
    return Reads.bits(truth, 0, Reads.offsetOfOnly(truth)) != 0;
  }

  /** The only element, truncated as Python's {@code int} does; it must fit in {@code dtype}. */
  public static long toInteger(NdArray array, DType dtype) {
    return array.dtype() == dtype
        ? Reads.bits(array, 0, Reads.offsetOfOnly(array))
        : Reads.bits(Arguments.array(array.item(), dtype), 0, 0);
  }

  /** The scalar type of a dtype whose elements are Java numbers or booleans. */
  public static ScalarType requireReal(DType dtype) {
    if (!Casts.isReal(dtype)) {
      throw new DTypeException(
          "a " + dtype + " element is not one Java number; take one of its parts or fields");
    }
    return DTypes.scalar(dtype);
  }

  /** The dtype, if a complex number can be stored in it. */
  public static DType requireComplex(DType dtype) {
    if (!dtype.isComplex()) {
      throw new DTypeException("a " + dtype + " element cannot hold a complex number");
    }
    return dtype;
  }

  private static Stream<NdArray> chunks(NdArray array, DType dtype) {
    requireReal(array.dtype());
    return parts(Casts.to(array, dtype));
  }

  /** The elements in C order as they are at the call, in lazy parts. */
  public static Stream<NdArray> parts(NdArray array) {
    NdArray flat = array.flatten();
    return LongStream.range(0, Math.ceilDiv(flat.size(), CHUNK))
        .mapToObj(i -> flat.slice(Index.range(i * CHUNK, (i + 1) * CHUNK)));
  }
}
