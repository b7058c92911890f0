package dev.fuselage.internal.record;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.array.Reads;
import java.util.List;

/** Reads a vector in order, a {@link Batch} at a time, as it was when the reader was made. */
public final class BatchReader {
  private final long size;
  private final Batch batch;
  private final List<NdArray> columns;
  private long position;

  /** The batch takes the frame's slots from {@code first} on. */
  public BatchReader(ElementCodec<?> codec, NdArray vector, Object[] frame, int first) {
    this.size = vector.size();
    this.batch = new Batch(codec, size, frame, first);
    this.columns = Columns.snapshot(vector);
  }

  /** Fills the batch, and tells with how many elements: none at the end. */
  public int next() {
    int count = (int) Math.min(Batch.LENGTH, size - position);
    for (int i = 0; i < columns.size() && count > 0; i++) {
      ArrayHandle column = ArrayHandle.of(columns.get(i));
      Reads.copy(column.view(column.layout().slice(0, position, count, 1)), batch.columns[i], 0);
    }
    position += count;
    return count;
  }
}
