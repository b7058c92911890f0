package dev.fuselage.io;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.AtomicFile;
import dev.fuselage.internal.io.Mapping;
import dev.fuselage.internal.io.OutputFiles;
import dev.fuselage.internal.io.Payload;
import dev.fuselage.internal.io.npy.NpyHeader;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Appends rows to an .npy file whose final length is not known. The header counts rows only once
 * they are written, so the file is valid at every moment, also after a failed or killed append.
 *
 * {@snippet :
 * Path file = Files.createTempFile("log", ".npy");
 * try (NpyWriter log = NpyWriter.create(file, DType.FLOAT64, 3)) {
 *   log.append(ones(3));
 *   log.append(zeros(4, 3));
 * }
 * assert Arrays.equals(Npy.load(file).shape(), new long[] {5, 3});
 * }
 */
public final class NpyWriter implements Closeable {
  private final String source;
  private final FileChannel file;
  private final NpyHeader header;
  private final DType dtype;
  private long[] shape;

  /** The pipe or device for which {@link #file} collects the rows. */
  private final @Nullable Path stream;

  private NpyWriter(String source, FileChannel file, @Nullable Path stream) throws IOException {
    this.source = source;
    this.file = file;
    this.stream = stream;
    this.header = NpyHeader.read(source, file);
    Payload payload = header.payload();
    payload.checkFits(source, file.size() - header.byteSize());
    this.dtype = payload.format().dtype();
    this.shape = payload.layout().shape();
    if (shape.length == 0 || header.fortranOrder() || !payload.format().isNative()) {
      throw new FileFormatException(
          source, "rows can only be added to an array with axes, in C order and native byte order");
    }
  }

  /**
   * Replaces {@code file} with one that has no rows yet; each will have {@code rowShape}. The
   * header comes first and counts the rows, so a pipe or a device gets everything at {@link
   * #close}, from a temporary file.
   */
  public static NpyWriter create(Path file, DType dtype, long... rowShape) throws IOException {
    long[] shape = new long[rowShape.length + 1];
    System.arraycopy(rowShape, 0, shape, 1, rowShape.length);
    Shapes.check(shape, dtype.byteSize());
    ByteBuffer header = NpyHeader.encode(dtype, shape, false);
    if (!OutputFiles.isStream(file)) {
      AtomicFile.replace(file, out -> Payload.drain(header, out));
      return open(file);
    }
    Path spool = Files.createTempFile("fuselage-", ".npy");
    OutputFiles.write(spool, out -> Payload.drain(header, out));
    return over(file.toString(), FileChannel.open(spool, READ, WRITE, DELETE_ON_CLOSE), file);
  }

  /** Continues a file that exists. */
  public static NpyWriter open(Path file) throws IOException {
    return over(file.toString(), Mapping.open(file, FileChannel.MapMode.READ_WRITE), null);
  }

  private static NpyWriter over(String source, FileChannel channel, @Nullable Path stream)
      throws IOException {
    try {
      return new NpyWriter(source, channel, stream);
    } catch (IOException | RuntimeException failure) {
      channel.close();
      throw failure;
    }
  }

  /** Appends one row, or the rows along the first axis of an array that has one more. */
  public synchronized void append(NdArray rows) throws IOException {
    if (!rows.dtype().equals(dtype)) {
      throw new DTypeException(
          "cannot append "
              + rows.dtype()
              + " to "
              + source
              + ", which holds "
              + dtype
              + "; use astype");
    }
    long[] grown = shape.clone();
    grown[0] += countRows(rows.shape());
    Shapes.check(grown, dtype.byteSize());
    ByteBuffer counted = header.withShape(grown);
    if (counted == null) {
      throw new FileFormatException(
          source, "its header has no room for shape " + Shapes.format(grown) + "; save it anew");
    }
    Payload.write(rows, ByteOrder.nativeOrder(), file.position(byteSize()));
    Payload.drain(counted, file.position(0));
    shape = grown;
  }

  /** The number of rows in the file. */
  public synchronized long rowCount() {
    return shape[0];
  }

  /** Waits until the rows are on the storage device, and closes the file. */
  @Override
  public synchronized void close() throws IOException {
    try (file) {
      if (file.isOpen() && stream != null) {
        OutputFiles.write(stream, this::copyTo);
      } else if (file.isOpen()) {
        file.force(true);
      }
    }
  }

  private void copyTo(WritableByteChannel out) throws IOException {
    file.truncate(byteSize()); // a failed append leaves bytes that the header does not count
    Channels.newInputStream(file.position(0)).transferTo(Channels.newOutputStream(out));
  }

  private long byteSize() {
    return header.byteSize() + Shapes.size(shape) * dtype.byteSize();
  }

  private long countRows(long[] given) {
    long[] row = Arrays.copyOfRange(shape, 1, shape.length);
    if (Arrays.equals(given, row)) {
      return 1;
    }
    if (given.length != shape.length
        || !Arrays.equals(given, 1, given.length, row, 0, row.length)) {
      throw new IllegalArgumentException(
          "cannot append shape %s to %s, whose rows have shape %s"
              .formatted(Shapes.format(given), source, Shapes.format(row)));
    }
    return given[0];
  }
}
