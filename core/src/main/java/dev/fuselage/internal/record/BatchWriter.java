package dev.fuselage.internal.record;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds a vector a {@link Batch} at a time. Each scalar of its elements is a column of its own.
 */
public final class BatchWriter {
  private final DType dtype;
  private final long size;
  private final Batch batch;
  private final List<Buffer> columns;

  /** Empty if the batch lies in the columns themselves. */
  private final List<Buffer> scratch;

  private long position;

  /** The batch takes the frame's slots from {@code first} on. */
  public BatchWriter(ElementCodec<?> codec, long size, Object[] frame, int first) {
    this.dtype = codec.dtype();
    this.size = size;
    this.batch = new Batch(codec, frame, first);
    this.columns = batch.types().stream().map(type -> Allocator.allocate(type, size)).toList();
    this.scratch = batch.tryToLieIn(columns) ? List.of() : batch.lieInScratch(size);
  }

  /** Appends the batch's first elements. */
  public void append(int count) {
    for (int i = 0; i < scratch.size(); i++) {
      ScalarType type = batch.types().get(i);
      int step = type.byteSize();
      Copies.run(type, scratch.get(i), 0, step, columns.get(i), position * step, step, count);
    }
    position += count;
    batch.moveTo(scratch.isEmpty() ? position : 0);
  }

  /** The vector, once all its elements have been appended. */
  public NdArray finish() {
    List<NdArray> arrays = new ArrayList<>();
    for (Buffer column : columns) {
      if (!dtype.isScalar()) {
        column.seal(); // a write to the vector goes to its structs
      }
      DType own = DTypes.of(batch.types().get(arrays.size()));
      arrays.add(ArrayHandle.owning(own, new long[] {size}, column));
    }
    return Columns.join(dtype, arrays);
  }
}
