package dev.fuselage.internal.io.csv;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of what was read from a stream. A long one is given up when the heap needs the room. */
final class KeptBytes {
  private static final long ALWAYS_KEPT = 4 << 20;

  private final long limit;
  private @Nullable List<byte[]> whileShort = new ArrayList<>();
  private final SoftReference<List<byte[]>> blocks = new SoftReference<>(whileShort);
  private long size;

  /** Nothing is kept of a stream that turns out longer than {@code limit}. */
  KeptBytes(long limit) {
    this.limit = limit;
  }

  /** Keeps the bytes that are read from {@code in} in blocks, or one at a time. */
  InputStream keeping(InputStream in) {
    return new FilterInputStream(in) {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = super.read(bytes, offset, length);
        add(bytes, offset, Math.max(count, 0));
        return count;
      }
    };
  }

  /** The same bytes again, or null if they were given up. */
  @Nullable InputStream open() {
    List<byte[]> kept = blocks.get();
    return kept == null
        ? null
        : new SequenceInputStream(
            Collections.enumeration(kept.stream().map(ByteArrayInputStream::new).toList()));
  }

  private void add(byte[] bytes, int offset, int count) {
    size += count;
    whileShort = size > Math.min(ALWAYS_KEPT, limit) ? null : whileShort;
    if (size > limit) {
      blocks.clear();
      return;
    }
    // Allocated first, so that the blocks may be collected to make room for it.
    byte[] block = Arrays.copyOfRange(bytes, offset, offset + count);
    if (blocks.get() instanceof List<byte[]> kept) {
      kept.add(block);
    }
  }
}
