package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.ElementFormat;
import dev.fuselage.internal.io.Mapping;
import dev.fuselage.internal.io.OutputFiles;
import dev.fuselage.internal.io.Payload;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * Files of bare elements, as NumPy's {@code fromfile}, {@code tofile} and {@code memmap} use them.
 * What is read has one axis.
 *
 * {@snippet :
 * Path file = Files.createTempFile("samples", ".bin");
 * RawBinary.write(file, arange(5).astype(DType.INT16), ByteOrder.BIG_ENDIAN);
 * assert RawBinary.read(file, DType.INT16, ByteOrder.BIG_ENDIAN, 4, 2).format().equals("[2 3]");
 * }
 */
public final class RawBinary {
  /** The count that stands for all elements up to the end of the file. */
  public static final long ALL = -1;

  private RawBinary() {}

  /** Reads a whole file in this machine's byte order. */
  public static NdArray read(Path file, DType dtype) throws IOException {
    return read(file, dtype, ByteOrder.nativeOrder(), 0, ALL);
  }

  /** Reads {@code count} elements, or {@link #ALL}, that start {@code offset} bytes into a file. */
  public static NdArray read(Path file, DType dtype, ByteOrder order, long offset, long count)
      throws IOException {
    try (FileChannel in = Mapping.open(file, FileChannel.MapMode.READ_ONLY)) {
      String source = file.toString();
      return locate(source, in, ElementFormat.of(dtype, order), offset, count).read(source, in);
    }
  }

  /** Reads exactly {@code count} elements, and leaves the stream open just after them. */
  public static NdArray read(InputStream in, DType dtype, ByteOrder order, long count)
      throws IOException {
    return Payload.of(ElementFormat.of(dtype, order), new long[] {count}, false)
        .read("the stream", Channels.newChannel(in));
  }

  /** Maps the elements from {@code offset} to the end of a file, until the result is closed. */
  public static MappedArray map(
      Path file, DType dtype, ByteOrder order, long offset, FileChannel.MapMode mode)
      throws IOException {
    return MappedArray.open(
        arena -> mapping(file, ElementFormat.of(dtype, order), offset, mode, arena));
  }

  /** Maps the elements from {@code offset} to the end of a file, while {@code arena} lives. */
  public static NdArray map(
      Path file, DType dtype, ByteOrder order, long offset, FileChannel.MapMode mode, Arena arena)
      throws IOException {
    return mapping(file, ElementFormat.of(dtype, order), offset, mode, arena).array();
  }

  /** Saves the elements in C order and in this machine's byte order, atomically. */
  public static void write(Path file, NdArray array) throws IOException {
    write(file, array, ByteOrder.nativeOrder());
  }

  /** Saves the elements in C order, atomically. */
  public static void write(Path file, NdArray array, ByteOrder order) throws IOException {
    OutputFiles.write(file, out -> Payload.write(array, order, out));
  }

  /** Writes the elements in C order, and leaves the stream open. */
  public static void write(OutputStream out, NdArray array, ByteOrder order) throws IOException {
    Payload.write(array, order, Channels.newChannel(out));
    out.flush();
  }

  private static Mapping mapping(
      Path file, ElementFormat format, long offset, FileChannel.MapMode mode, Arena arena)
      throws IOException {
    try (FileChannel in = Mapping.open(file, mode)) {
      String source = file.toString();
      return Mapping.of(source, in, locate(source, in, format, offset, ALL), mode, arena);
    }
  }

  /** Moves to the elements, and checks that they are there. */
  private static Payload locate(
      String source, FileChannel in, ElementFormat format, long offset, long count)
      throws IOException {
    if (offset < 0 || offset > in.size()) {
      throw new FileFormatException(
          source, "offset " + offset + " is outside its " + in.size() + " bytes");
    }
    long available = in.position(offset).size() - offset;
    long itemSize = Math.max(1, format.dtype().byteSize());
    if (count == ALL && available % itemSize != 0) {
      throw new FileFormatException(
          source,
          "the %d bytes from offset %d are not a whole number of %s; check the dtype and the offset, or give a count"
              .formatted(available, offset, format.dtype()));
    }
    Payload payload =
        Payload.of(format, new long[] {count == ALL ? available / itemSize : count}, false);
    payload.checkFits(source, available);
    return payload;
  }
}
