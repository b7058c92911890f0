package dev.fuselage.arrow.internal.column;

import dev.fuselage.Nd;
import dev.fuselage.internal.columnar.Cells;
import dev.fuselage.internal.columnar.Damage;
import dev.fuselage.internal.columnar.Labels;
import dev.fuselage.internal.columnar.Lists;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** A chunk of text as codes into its column's labels. */
final class Strings {
  private static final int FIRST_DATA_BUFFER = 2;

  /** A view is a length, and then the text itself, or its first bytes, buffer and offset. */
  private static final int VIEW_BYTES = 16;

  private static final int MOST_INLINE_BYTES = 12;

  private final Chunk chunk;
  private final Labels labels;
  private byte[] scratch = new byte[0];

  Strings(Chunk chunk, Labels labels) {
    this.chunk = chunk;
    this.labels = labels;
  }

  Cells byOffsets(boolean large) {
    IntToLongFunction offsets = chunk.offsets(large);
    MemorySegment data = chunk.buffers().get(FIRST_DATA_BUFFER);
    return codes(row -> codeOf(data, offsets.applyAsLong(row), offsets.applyAsLong(row + 1)));
  }

  Cells byViews() {
    MemorySegment views = chunk.items(1, chunk.length(), VIEW_BYTES);
    return codes(
        row -> {
          long view = (long) row * VIEW_BYTES;
          int length = views.get(Chunk.INT, view);
          if (length <= MOST_INLINE_BYTES) {
            return codeOf(views, view + 4, view + 4 + length);
          }
          int buffer = views.get(Chunk.INT, view + 8);
          if (buffer < 0 || buffer >= chunk.buffers().size() - FIRST_DATA_BUFFER) {
            throw new Damage("a view names buffer " + buffer + ", which is not there");
          }
          long start = views.get(Chunk.INT, view + 12);
          return codeOf(chunk.buffers().get(FIRST_DATA_BUFFER + buffer), start, start + length);
        });
  }

  private Cells codes(IntUnaryOperator codeOfRow) {
    int[] codes = new int[chunk.shortLength()];
    boolean[] valid = new boolean[codes.length];
    for (int row = 0; row < codes.length; row++) {
      valid[row] = !chunk.isNull(row);
      codes[row] = valid[row] ? codeOfRow.applyAsInt(row) : 0;
    }
    return new Cells(Nd.wrap(codes), chunk.nullCount() == 0 ? null : Nd.wrap(valid));
  }

  private int codeOf(MemorySegment data, long start, long end) {
    int length = Math.toIntExact(Lists.checkedLength(start, end, data.byteSize()));
    if (length > scratch.length) {
      scratch = new byte[length];
    }
    MemorySegment.copy(data, ValueLayout.JAVA_BYTE, start, scratch, 0, length);
    return labels.codeOf(scratch, 0, length);
  }
}
