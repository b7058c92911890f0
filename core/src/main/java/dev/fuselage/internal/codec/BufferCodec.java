package dev.fuselage.internal.codec;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.NioBuffers;
import dev.fuselage.internal.array.Unwraps;
import dev.fuselage.internal.array.Wraps;
import dev.fuselage.internal.memory.ByteSizes;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.io.ArrayCodec;
import dev.fuselage.type.DType;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The elements of an NIO buffer, from its position to its limit.
 *
 * @param primitive what the buffer holds; a buffer of bytes takes those of any dtype
 */
record BufferCodec<T extends java.nio.Buffer>(
    Class<T> type, Class<?> primitive, Function<ByteBuffer, T> overBytes, OverArray<T> overArray)
    implements ArrayCodec<T> {

  private static final List<BufferCodec<?>> ALL =
      List.of(
          new BufferCodec<>(
              ByteBuffer.class,
              byte.class,
              bytes -> bytes,
              (a, at, n) ->
                  ByteBuffer.wrap((byte[]) a).slice(at, n).order(ByteOrder.nativeOrder())),
          new BufferCodec<>(
              CharBuffer.class,
              char.class,
              ByteBuffer::asCharBuffer,
              (a, at, n) -> CharBuffer.wrap((char[]) a).slice(at, n)),
          new BufferCodec<>(
              ShortBuffer.class,
              short.class,
              ByteBuffer::asShortBuffer,
              (a, at, n) -> ShortBuffer.wrap((short[]) a).slice(at, n)),
          new BufferCodec<>(
              IntBuffer.class,
              int.class,
              ByteBuffer::asIntBuffer,
              (a, at, n) -> IntBuffer.wrap((int[]) a).slice(at, n)),
          new BufferCodec<>(
              LongBuffer.class,
              long.class,
              ByteBuffer::asLongBuffer,
              (a, at, n) -> LongBuffer.wrap((long[]) a).slice(at, n)),
          new BufferCodec<>(
              FloatBuffer.class,
              float.class,
              ByteBuffer::asFloatBuffer,
              (a, at, n) -> FloatBuffer.wrap((float[]) a).slice(at, n)),
          new BufferCodec<>(
              DoubleBuffer.class,
              double.class,
              ByteBuffer::asDoubleBuffer,
              (a, at, n) -> DoubleBuffer.wrap((double[]) a).slice(at, n)));

  interface OverArray<T> {
    T over(Object array, int start, int count);
  }

  static @Nullable BufferCodec<?> of(Class<?> type) {
    return ALL.stream().filter(codec -> codec.type.isAssignableFrom(type)).findFirst().orElse(null);
  }

  @Override
  public NdArray toArray(T value) {
    if (!NioBuffers.isSwapped(value)) {
      return NioBuffers.wrap(value);
    }
    DType dtype = DType.of(primitive);
    NdArray bytes =
        Wraps.segment(MemorySegment.ofBuffer(value)).reshape(value.remaining(), dtype.byteSize());
    return Nd.array(Nd.flip(bytes, 1)).view(dtype).ravel();
  }

  @Override
  public T fromArray(NdArray array) {
    DType dtype = DType.of(primitive);
    NdArray values = primitive == byte.class ? array : JavaNumbers.convert(array, dtype, type);
    long bytes = values.size() * values.dtype().byteSize();
    if (bytes > JavaArrays.MAX_LENGTH) {
      throw new IllegalArgumentException(
          "a buffer cannot hold the "
              + ByteSizes.format(bytes)
              + " of "
              + array
              + "; use a MemorySegment");
    }
    MemorySegment memory = Unwraps.segment(values);
    long unit = dtype.byteSize();
    if (memory != null && !memory.isNative()) {
      Object base = memory.heapBase().orElse(null);
      if (base != null
          && base.getClass().componentType() == primitive
          && memory.address() % unit == 0) {
        return overArray.over(base, (int) (memory.address() / unit), (int) (bytes / unit));
      }
      memory = base instanceof byte[] ? memory : null;
    }
    memory = memory != null ? memory : SegmentCodec.nativeCopy(values);
    return overBytes.apply(memory.asByteBuffer().order(ByteOrder.nativeOrder()));
  }
}
