package dev.fuselage.internal.array;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.type.DType;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Arrays over the remaining elements of NIO buffers. */
public final class NioBuffers {
  private NioBuffers() {}

  /** The 1-d array over a buffer, of its own dtype. */
  public static ArrayHandle wrap(Buffer buffer) {
    DType dtype = dtypeOf(buffer);
    ArrayHandle bytes = Wraps.segment(MemorySegment.ofBuffer(buffer));
    Layout elements = Layout.dense(new long[] {buffer.remaining()}, dtype.byteSize());
    return bytes.view(dtype, elements.shifted(bytes.layout().offset()));
  }

  /** Whether a buffer's elements are not in the machine's byte order. */
  public static boolean isSwapped(Buffer buffer) {
    return !ByteOrder.nativeOrder()
        .equals(
            switch (buffer) {
              case DoubleBuffer typed -> typed.order();
              case FloatBuffer typed -> typed.order();
              case LongBuffer typed -> typed.order();
              case IntBuffer typed -> typed.order();
              case ShortBuffer typed -> typed.order();
              case CharBuffer typed -> typed.order();
              case ByteBuffer _ -> ByteOrder.nativeOrder();
            });
  }

  private static DType dtypeOf(Buffer buffer) {
    if (isSwapped(buffer)) {
      throw new IllegalArgumentException(
          "cannot wrap a buffer whose byte order is not "
              + ByteOrder.nativeOrder()
              + "; asarray(...) copies it");
    }
    return switch (buffer) {
      case DoubleBuffer _ -> DType.FLOAT64;
      case FloatBuffer _ -> DType.FLOAT32;
      case LongBuffer _ -> DType.INT64;
      case IntBuffer _ -> DType.INT32;
      case ShortBuffer _ -> DType.INT16;
      case CharBuffer _ -> DType.UINT16;
      case ByteBuffer _ -> DType.INT8;
    };
  }
}
