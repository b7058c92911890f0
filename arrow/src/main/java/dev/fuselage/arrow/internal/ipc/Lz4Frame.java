package dev.fuselage.arrow.internal.ipc;

import dev.fuselage.arrow.internal.column.Chunk;
import dev.fuselage.internal.columnar.Damage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.xxhash.XXHashFactory;

/**
 * An LZ4 frame. Arrow's C++ writer links its blocks, so that each may copy from the 64 KiB before
 * it. lz4-java refuses such frames, and decompresses only blocks that stand alone. So a linked
 * block is made to stand alone, with those 64 KiB put before its first literals.
 */
final class Lz4Frame {
  private static final int MAGIC = 0x184D2204;
  private static final int VERSION_BITS = 0xC1;
  private static final int VERSION_1_WITHOUT_DICTIONARY = 0x40;
  private static final int INDEPENDENT_BLOCKS = 0x20;
  private static final int BLOCK_CHECKSUMS = 0x10;
  private static final int CONTENT_SIZE = 0x08;
  private static final int CONTENT_CHECKSUM = 0x04;
  private static final int WINDOW = 1 << 16;
  private static final int MAX_RATIO = 255;

  /** A length that fills the four bits of its token goes on in bytes, while they are 255. */
  private static final int FULL_TOKEN = 15;

  private static final int FULL_BYTE = 255;

  private record Block(MemorySegment bytes, boolean stored) {}

  private final int flags;
  private final int maxBlockSize;
  private final List<Block> blocks = new ArrayList<>();
  private final MemorySegment trailer;

  private Lz4Frame(MemorySegment frame) {
    flags = byteAt(frame, 4);
    if (frame.get(Chunk.INT, 0) != MAGIC
        || (flags & VERSION_BITS) != VERSION_1_WITHOUT_DICTIONARY) {
      throw new Damage("a compressed buffer is no LZ4 frame");
    }
    maxBlockSize = 1 << (8 + 2 * (byteAt(frame, 5) >> 4 & 7));
    long position = has(CONTENT_SIZE) ? 15 : 7;
    for (int word; (word = frame.get(Chunk.INT, position)) != 0; ) {
      MemorySegment bytes = frame.asSlice(position + Integer.BYTES, word & Integer.MAX_VALUE);
      blocks.add(new Block(bytes, word < 0));
      position += Integer.BYTES + bytes.byteSize();
      if (has(BLOCK_CHECKSUMS)) {
        verify(bytes, frame.get(Chunk.INT, position));
        position += Integer.BYTES;
      }
    }
    trailer = frame.asSlice(position + Integer.BYTES);
  }

  /** The frame's content, which must have the declared length. */
  static MemorySegment decompress(MemorySegment frame, long length, Arena arena) {
    try {
      return new Lz4Frame(frame).content(length, arena);
    } catch (LZ4Exception | IndexOutOfBoundsException broken) {
      throw new Damage("its LZ4 data is damaged");
    }
  }

  private MemorySegment content(long length, Arena arena) {
    long most = 0;
    long largest = 0;
    for (Block block : blocks) {
      long size = block.bytes().byteSize();
      most += block.stored() ? size : Math.min(maxBlockSize, MAX_RATIO * size);
      largest = Math.max(largest, size);
    }
    if (length < 0 || length > most) {
      throw new Damage("a buffer declares %d bytes, but holds at most %d".formatted(length, most));
    }
    MemorySegment content = arena.allocate(length, Long.BYTES);
    boolean linked = !has(INDEPENDENT_BLOCKS) && blocks.size() > 1;
    MemorySegment scratch = arena.allocate(linked ? largest + 2L * WINDOW : 0);
    long done = 0;
    for (Block block : blocks) {
      if (block.stored()) {
        MemorySegment.copy(block.bytes(), 0, content, done, block.bytes().byteSize());
        done += block.bytes().byteSize();
      } else {
        long known = linked ? Math.min(done, WINDOW) : 0;
        MemorySegment target =
            content.asSlice(done - known, known + Math.min(maxBlockSize, length - done));
        done +=
            expand(withHistory(block.bytes(), target.asSlice(0, known), scratch), target) - known;
      }
    }
    if (done != length) {
      throw new Damage("a buffer declares %d bytes, but holds %d".formatted(length, done));
    }
    // lz4-java hashes no more than a ByteBuffer holds.
    if (has(CONTENT_CHECKSUM) && length < Integer.MAX_VALUE - Long.BYTES) {
      verify(content, trailer.get(Chunk.INT, 0));
    }
    return content;
  }

  /** A block that gives {@code history}, and then what {@code block} gives. */
  private static MemorySegment withHistory(
      MemorySegment block, MemorySegment history, MemorySegment scratch) {
    if (history.byteSize() == 0) {
      return block;
    }
    int token = byteAt(block, 0);
    long literals = token >> 4;
    long from = 1;
    for (boolean more = literals == FULL_TOKEN; more; from++) {
      literals += byteAt(block, from);
      more = byteAt(block, from) == FULL_BYTE;
    }
    literals += history.byteSize();
    ByteBuffer joined = scratch.asByteBuffer();
    joined.put((byte) (Math.min(literals, FULL_TOKEN) << 4 | (token & FULL_TOKEN)));
    for (long rest = literals - FULL_TOKEN; rest >= 0; rest -= FULL_BYTE) {
      joined.put((byte) Math.min(rest, FULL_BYTE));
    }
    joined.put(history.asByteBuffer()).put(block.asSlice(from).asByteBuffer());
    return scratch.asSlice(0, joined.position());
  }

  private static int expand(MemorySegment block, MemorySegment target) {
    ByteBuffer out = target.asByteBuffer();
    LZ4Factory.fastestInstance().safeDecompressor().decompress(block.asByteBuffer(), out);
    return out.position();
  }

  private static void verify(MemorySegment bytes, int checksum) {
    if (XXHashFactory.fastestInstance().hash32().hash(bytes.asByteBuffer(), 0) != checksum) {
      throw new Damage("its LZ4 data does not match its checksum");
    }
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  private static int byteAt(MemorySegment bytes, long position) {
    return Byte.toUnsignedInt(bytes.get(ValueLayout.JAVA_BYTE, position));
  }
}
