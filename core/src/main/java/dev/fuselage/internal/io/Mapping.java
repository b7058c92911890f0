package dev.fuselage.internal.io;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Wraps;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** An array over a mapped file, and the memory under it. */
public record Mapping(ArrayHandle array, MemorySegment memory) {

  /** Opens a file as far as {@code mode} needs; a mapping outlives the channel. */
  public static FileChannel open(Path file, FileChannel.MapMode mode) throws IOException {
    InputFiles.requireRegular(file);
    return mode == FileChannel.MapMode.READ_ONLY
        ? FileChannel.open(file)
        : FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
  }

  /** Maps the payload that starts at the channel's position. */
  public static Mapping of(
      String source, FileChannel file, Payload payload, FileChannel.MapMode mode, Arena arena)
      throws IOException {
    payload.checkFits(source, file.size() - file.position());
    ElementFormat format = payload.format();
    if (!format.isNative() && mode != FileChannel.MapMode.READ_ONLY) {
      throw new FileFormatException(
          source, "its byte order is not this machine's, so it can only be mapped read-only");
    }
    MemorySegment memory = file.map(mode, file.position(), payload.byteSize(), arena);
    ArrayHandle bytes = Wraps.segment(memory);
    long start = bytes.layout().offset();
    if (format.isNative()) {
      return new Mapping(bytes.view(format.dtype(), payload.layout().shifted(start)), memory);
    }
    return new Mapping(SwappedElements.of(bytes, payload).readOnly(), memory);
  }
}
