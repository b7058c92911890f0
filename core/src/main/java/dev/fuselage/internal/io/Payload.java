package dev.fuselage.internal.io;

import dev.fuselage.NdArray;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.io.Progress;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/** The elements of an array as a file holds them, with no gaps and with nothing around them. */
public record Payload(ElementFormat format, Layout layout) {
  /** Small enough to stay in cache between the system's copy and ours. */
  private static final long TILE_BYTES = 1 << 18;

  public static Payload of(ElementFormat format, long[] shape, boolean fortranOrder) {
    long itemSize = format.dtype().byteSize();
    Shapes.check(shape, itemSize);
    Layout dense = Layout.dense(shape, itemSize);
    return new Payload(
        format,
        fortranOrder ? transposed(Layout.dense(transposed(dense).shape(), itemSize)) : dense);
  }

  /** The layout with its axes in reverse. */
  public static Layout transposed(Layout layout) {
    int[] axes = new int[layout.rank()];
    for (int axis = 0; axis < axes.length; axis++) {
      axes[axis] = axes.length - 1 - axis;
    }
    return layout.permute(axes);
  }

  public long byteSize() {
    return layout.size() * format.dtype().byteSize();
  }

  /** Refuses a file that has fewer bytes left than the elements need. */
  public void checkFits(String source, long available) {
    if (available < byteSize()) {
      throw new FileFormatException(
          source,
          "the data is truncated: shape %s of %s needs %d bytes, but only %d are there"
              .formatted(Shapes.format(layout.shape()), format.dtype(), byteSize(), available));
    }
  }

  /** Reads exactly the elements, so that whatever follows them stays in the channel. */
  public ArrayHandle read(String source, ReadableByteChannel in) throws IOException {
    Buffer elements = Allocator.allocate(DTypes.element(format.dtype()), layout.size());
    try (Arena arena = Arena.ofConfined();
        Progress.Task task = Progress.current().start(source, byteSize())) {
      MemorySegment tile = arena.allocate(tileSize(format, byteSize()), Long.BYTES);
      for (long done = 0; done < byteSize(); done += tile.byteSize()) {
        MemorySegment part = tile.asSlice(0, Math.min(tile.byteSize(), byteSize() - done));
        int count = fill(in, part.asByteBuffer());
        if (count < part.byteSize()) {
          checkFits(source, done + count);
        }
        format.swap(part);
        Copies.bytes(Buffer.ofSegment(part), 0, elements, done, count);
        task.advanceTo(done + count);
      }
    }
    return ArrayHandle.owning(format.dtype(), layout.shape(), elements).view(layout);
  }

  /** Writes the elements of {@code array} in C order. */
  public static void write(NdArray array, ByteOrder order, WritableByteChannel out)
      throws IOException {
    ElementFormat format = ElementFormat.of(array.dtype(), order);
    long itemSize = array.dtype().byteSize();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment tile = arena.allocate(tileSize(format, array.size() * itemSize), Long.BYTES);
      Blocks.forEach(
          array,
          (elements, count) -> {
            long bytes = count * itemSize;
            for (long done = 0; done < bytes; done += tile.byteSize()) {
              MemorySegment part = tile.asSlice(0, Math.min(tile.byteSize(), bytes - done));
              Copies.bytes(elements, done, Buffer.ofSegment(part), 0, part.byteSize());
              format.swap(part);
              drain(part.asByteBuffer(), out);
            }
          });
    }
  }

  /** Reads until {@code bytes} is full or the channel ends, and gives the number that it holds. */
  public static int fill(ReadableByteChannel in, ByteBuffer bytes) throws IOException {
    int count = 0;
    while (bytes.hasRemaining() && count >= 0) {
      count = in.read(bytes);
    }
    return bytes.position();
  }

  public static void drain(ByteBuffer bytes, WritableByteChannel out) throws IOException {
    while (bytes.hasRemaining()) {
      out.write(bytes);
    }
  }

  private static long tileSize(ElementFormat format, long totalBytes) {
    long unit = format.isNative() ? 1 : format.dtype().byteSize();
    return Math.min(totalBytes, Math.ceilDiv(TILE_BYTES, unit) * unit);
  }
}
