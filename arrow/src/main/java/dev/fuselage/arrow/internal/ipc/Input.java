package dev.fuselage.arrow.internal.ipc;

import dev.fuselage.internal.columnar.Damage;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** Ranges of an open file. Each is checked against the file's size before it takes any memory. */
record Input(FileChannel channel, long size) {
  private static final long MAX_READ = 1 << 30;

  /** Little-endian bytes on the heap. */
  ByteBuffer bytes(long position, int length) throws IOException {
    require(position, length);
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    fill(bytes, position);
    return bytes.flip();
  }

  int intAt(long position) throws IOException {
    return bytes(position, Integer.BYTES).getInt();
  }

  MemorySegment segment(long position, long length, Arena arena) throws IOException {
    require(position, length);
    MemorySegment segment = arena.allocate(length, Long.BYTES);
    for (long done = 0; done < length; done += MAX_READ) {
      fill(
          segment.asSlice(done, Math.min(MAX_READ, length - done)).asByteBuffer(), position + done);
    }
    return segment;
  }

  void require(long position, long length) {
    if (position < 0 || length < 0 || length > size - position) {
      throw new Damage(
          "it is truncated or damaged: it has %d bytes, but %d are declared at byte %d"
              .formatted(size, length, position));
    }
  }

  private void fill(ByteBuffer target, long position) throws IOException {
    while (target.hasRemaining()) {
      if (channel.read(target, position + target.position()) < 0) {
        throw new Damage("it was truncated while it was read");
      }
    }
  }
}
