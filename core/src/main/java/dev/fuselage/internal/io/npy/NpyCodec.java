package dev.fuselage.internal.io.npy;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.io.Payload;
import dev.fuselage.internal.memory.Layout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/** One array in the .npy format, wherever its bytes come from or go. */
public final class NpyCodec {
  /** The length of a source that cannot tell it. */
  public static final long UNKNOWN_LENGTH = Long.MAX_VALUE;

  private NpyCodec() {}

  /** Reads the next array of a source that has {@code length} bytes left. */
  public static ArrayHandle read(String source, ReadableByteChannel in, long length)
      throws IOException {
    NpyHeader header = NpyHeader.read(source, in);
    header.payload().checkFits(source, length - header.byteSize());
    return header.payload().read(source, in);
  }

  /** Gives the number of bytes written. A transposed array keeps its order, as it does in NumPy. */
  public static long write(NdArray array, WritableByteChannel out) throws IOException {
    ArrayHandle handle = ArrayHandle.of(array);
    long itemSize = array.dtype().byteSize();
    Layout transposed = Payload.transposed(handle.layout());
    boolean fortranOrder = !handle.layout().isDense(itemSize) && transposed.isDense(itemSize);
    ByteBuffer header = NpyHeader.encode(array.dtype(), array.shape(), fortranOrder);
    Payload.drain(header, out);
    Payload.write(fortranOrder ? handle.view(transposed) : handle, ByteOrder.nativeOrder(), out);
    return header.capacity() + array.size() * itemSize;
  }
}
