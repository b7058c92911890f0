package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.internal.io.AtomicFile;
import dev.fuselage.internal.io.ElementFormat;
import dev.fuselage.internal.io.InputFiles;
import dev.fuselage.internal.io.Mapping;
import dev.fuselage.internal.io.OutputFiles;
import dev.fuselage.internal.io.Payload;
import dev.fuselage.internal.io.npy.NpyCodec;
import dev.fuselage.internal.io.npy.NpyHeader;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * NumPy's .npy files: versions 1 to 3, in either byte order and in C or Fortran order. Pickled
 * objects, strings, datetimes and long doubles are refused with a {@link
 * dev.fuselage.error.FileFormatException}.
 *
 * {@snippet :
 * Path file = Files.createTempFile("ramp", ".npy");
 * Npy.save(file, arange(6).reshape(2, 3));
 * assert Npy.load(file).at(1, 2).getLong() == 5;
 * try (MappedArray mapped = Npy.map(file, FileChannel.MapMode.READ_ONLY)) {
 *   assert mapped.array().sum().toLong() == 15;
 * }
 * }
 */
public final class Npy {
  private Npy() {}

  /** Reads a file into memory. */
  public static NdArray load(Path file) throws IOException {
    try (FileChannel in = InputFiles.open(file)) {
      long length = Files.isRegularFile(file) ? in.size() : NpyCodec.UNKNOWN_LENGTH;
      return NpyCodec.read(file.toString(), in, length);
    }
  }

  /** Reads the next array of a stream, and leaves the stream open just after it. */
  public static NdArray load(InputStream in) throws IOException {
    return NpyCodec.read("the stream", Channels.newChannel(in), NpyCodec.UNKNOWN_LENGTH);
  }

  /**
   * Saves under exactly this name, atomically: a save that fails or is killed leaves the old file.
   * A large lazy array is computed a block at a time, so it need not fit in memory.
   */
  public static void save(Path file, NdArray array) throws IOException {
    OutputFiles.write(file, out -> NpyCodec.write(array, out));
  }

  /** Writes to a stream, and leaves that open for more. */
  public static void save(OutputStream out, NdArray array) throws IOException {
    NpyCodec.write(array, Channels.newChannel(out));
    out.flush();
  }

  /**
   * Maps a file, which may be larger than memory, until the result is closed. Under {@code
   * READ_WRITE} writes to the array reach the file, and under {@code PRIVATE} they do not.
   */
  public static MappedArray map(Path file, FileChannel.MapMode mode) throws IOException {
    return MappedArray.open(arena -> mapping(file, mode, arena));
  }

  /** Maps a file for as long as {@code arena} lives. */
  public static NdArray map(Path file, FileChannel.MapMode mode, Arena arena) throws IOException {
    return mapping(file, mode, arena).array();
  }

  /** Replaces {@code file} with one of zeros, and maps that for writing. */
  public static MappedArray create(Path file, DType dtype, long... shape) throws IOException {
    Payload zeros =
        Payload.of(ElementFormat.of(dtype, ByteOrder.nativeOrder()), shape.clone(), false);
    AtomicFile.replace(
        file,
        out -> {
          Payload.drain(NpyHeader.encode(dtype, shape, false), out);
          if (zeros.byteSize() > 0) {
            Payload.drain(ByteBuffer.allocate(1), out.position(out.size() + zeros.byteSize() - 1));
          }
        });
    return map(file, FileChannel.MapMode.READ_WRITE);
  }

  private static Mapping mapping(Path file, FileChannel.MapMode mode, Arena arena)
      throws IOException {
    try (FileChannel in = Mapping.open(file, mode)) {
      String source = file.toString();
      return Mapping.of(source, in, NpyHeader.read(source, in).payload(), mode, arena);
    }
  }
}
