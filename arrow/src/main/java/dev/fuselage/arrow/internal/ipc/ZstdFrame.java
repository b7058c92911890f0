package dev.fuselage.arrow.internal.ipc;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDirectBufferDecompressingStreamNoFinalizer;
import com.github.luben.zstd.ZstdException;
import dev.fuselage.internal.columnar.Damage;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** A Zstandard frame in native memory. */
final class ZstdFrame {
  /** Few buffers shrink more than this, so a length that says so is checked before it is used. */
  private static final int USUAL_RATIO = 16;

  private static final int SCRATCH_BYTES = 1 << 17;

  private ZstdFrame() {}

  /** The frame's content, which must have the declared length. */
  static MemorySegment decompress(MemorySegment frame, long length, Arena arena) {
    try {
      if (length < 0 || length / USUAL_RATIO > Math.max(frame.byteSize(), SCRATCH_BYTES)) {
        require(length, measure(frame, arena));
      }
      MemorySegment content = arena.allocate(length, Long.BYTES);
      long size =
          Zstd.decompressUnsafe(content.address(), length, frame.address(), frame.byteSize());
      if (Zstd.isError(size)) {
        throw new ZstdException(Zstd.getErrorCode(size), Zstd.getErrorName(size));
      }
      require(length, size);
      return content;
    } catch (ZstdException | IOException broken) {
      throw new Damage("its Zstandard data is damaged (" + broken.getMessage() + ")");
    }
  }

  private static long measure(MemorySegment frame, Arena arena) throws IOException {
    ByteBuffer source = frame.asByteBuffer();
    ByteBuffer scratch = arena.allocate(SCRATCH_BYTES).asByteBuffer();
    long size = 0;
    try (var stream = new ZstdDirectBufferDecompressingStreamNoFinalizer(source)) {
      int unread;
      int count;
      do {
        unread = source.remaining();
        count = stream.read(scratch.clear());
        size += count;
      } while (count > 0 || source.remaining() < unread);
    }
    return size;
  }

  private static void require(long declared, long size) {
    if (declared != size) {
      throw new Damage("a buffer declares %d bytes, but holds %d".formatted(declared, size));
    }
  }
}
