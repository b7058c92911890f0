package dev.fuselage.internal.record;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Layout;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a vector in order, a {@link Batch} at a time, as it was when the reader was made. */
public final class BatchReader {
  private final long size;
  private final Batch batch;
  private final List<NdArray> columns;

  /** Empty if the batch lies in the columns themselves, from {@link #origin} on. */
  private final List<Buffer> scratch;

  private final long origin;
  private long position;

  /** The batch takes the frame's slots from {@code first} on. */
  public BatchReader(ElementCodec<?> codec, NdArray vector, Object[] frame, int first) {
    this.size = vector.size();
    this.batch = new Batch(codec, frame, first);
    this.columns = Columns.snapshot(vector);
    this.origin = layoutOf(0).offset() / batch.types().getFirst().byteSize();
    boolean isInPlace =
        IntStream.range(0, columns.size()).allMatch(this::canBeReadInPlace)
            && batch.tryToLieIn(columns.stream().map(Reads::stored).toList());
    this.scratch = isInPlace ? List.of() : batch.lieInScratch(size);
  }

  /** Moves the batch on, and tells how many elements it has: none at the end. */
  public int next() {
    int count = (int) Math.min(Batch.LENGTH, size - position);
    batch.moveTo(scratch.isEmpty() ? origin + position : 0);
    for (int i = 0; i < scratch.size() && count > 0; i++) {
      Layout part = layoutOf(i).slice(0, position, count, 1);
      Reads.copy(ArrayHandle.of(columns.get(i)).view(part), scratch.get(i), 0);
    }
    position += count;
    return count;
  }

  /** Any other memory might be written by the very lambda that reads it. */
  private boolean canBeReadInPlace(int column) {
    int step = batch.types().get(column).byteSize();
    return layoutOf(column).isDense(step)
        && layoutOf(column).offset() == origin * step
        && Reads.stored(columns.get(column)).isSealed();
  }

  private Layout layoutOf(int column) {
    return ArrayHandle.of(columns.get(column)).layout();
  }
}
