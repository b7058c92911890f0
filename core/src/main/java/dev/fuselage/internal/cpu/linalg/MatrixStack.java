package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.Batch;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operand or a result: matrices of either precision, in any memory, numbered in C order. */
final class MatrixStack {
  private final List<Region> fields;
  private final ScalarType type;
  private final int rows;
  private final int columns;
  private final long rowStride;
  private final long columnStride;

  /** From a real part to its imaginary one, in bytes. */
  private final long imagStride;

  /** Null if there are no entries. */
  private final @Nullable Batch batch;

  private final @Nullable Object array;

  /** From the real parts, and then any imaginary ones. */
  MatrixStack(List<Region> fields) {
    Layout layout = fields.getFirst().layout();
    int last = layout.rank() - 1;
    this.fields = fields;
    type = fields.getFirst().type();
    rows = Math.toIntExact(layout.extent(last - 1));
    columns = Math.toIntExact(layout.extent(last));
    rowStride = layout.stride(last - 1);
    columnStride = layout.stride(last);
    imagStride = fields.getLast().layout().offset() - layout.offset();
    batch = layout.size() == 0 ? null : new Batch(layout, 2);
    array = fields.getFirst().array();
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  boolean isComplex() {
    return fields.size() == 2;
  }

  /** Where a matrix starts, in bytes. */
  long offsetOf(long item) {
    return batch == null ? 0 : batch.offsetOf(item);
  }

  /** A matrix that runs the way that the operand does, and may be the operand's own memory. */
  Matrix read(long item, Scratch scratch, CpuContext cpu) {
    boolean runsDown = columns > 1 && Math.abs(rowStride) < Math.abs(columnStride);
    boolean isPlain =
        Math.min(rows, columns) > 1 && (runsDown ? rowStride : columnStride) == Double.BYTES;
    if (isPlain && array instanceof double[] doubles) {
      return view(doubles, item);
    }
    return copyTo(
        item,
        runsDown
            ? scratch.byColumns(rows, columns, isComplex())
            : scratch.byRows(rows, columns, isComplex()),
        cpu);
  }

  Matrix copyTo(long item, Matrix target, CpuContext cpu) {
    if (array instanceof double[] doubles) {
      Entries.copy(view(doubles, item), target, cpu);
    } else {
      transfer(item, target, true);
    }
    return target;
  }

  /** As {@link #copyTo}, for the lower triangle, with zeros above it. */
  Matrix copyLowerTo(long item, Matrix target, CpuContext cpu) {
    Entries.copyLower(
        array instanceof double[] doubles ? view(doubles, item) : copyTo(item, target, cpu),
        target,
        cpu);
    return target;
  }

  /** Stores a lower triangle with zeros above it, whatever the source has there. */
  void writeLower(long item, Matrix source, CpuContext cpu) {
    if (array instanceof double[] doubles) {
      Entries.copyLower(source, view(doubles, item), cpu);
    } else {
      Entries.keepUpper(source.transposed());
      write(item, source, cpu);
    }
  }

  /** Stores a matrix, which is real unless these are complex. */
  void write(long item, Matrix source, CpuContext cpu) {
    if (array instanceof double[] doubles) {
      Entries.copy(source, view(doubles, item), cpu);
    } else {
      transfer(item, source, false);
    }
  }

  /** Stores the one entry of a matrix. */
  void write(long item, Scalar value) {
    long offset = offsetOf(item);
    store(offset, value.re());
    if (isComplex()) {
      store(offset + imagStride, value.im());
    }
  }

  /** Reads one entry from each of the matrices that start at some offsets. */
  void gather(long[] offsets, int row, int column, Lanes lanes) {
    long shift = row * rowStride + column * columnStride;
    gather(offsets, shift, lanes.re());
    gather(offsets, shift + imagStride, lanes.im());
  }

  void scatter(Lanes lanes, long[] offsets, int row, int column) {
    long shift = row * rowStride + column * columnStride;
    scatter(lanes.re(), offsets, shift);
    scatter(lanes.im(), offsets, shift + imagStride);
  }

  private void gather(long[] offsets, long shift, double[] parts) {
    for (int lane = 0; lane < parts.length; lane++) {
      parts[lane] = load(offsets[lane] + shift);
    }
  }

  private void scatter(double[] parts, long[] offsets, long shift) {
    for (int lane = 0; lane < parts.length; lane++) {
      store(offsets[lane] + shift, parts[lane]);
    }
  }

  private Matrix view(double[] doubles, long item) {
    return new Matrix(
        doubles,
        (int) (offsetOf(item) >> 3),
        rows,
        columns,
        (int) (rowStride >> 3),
        (int) (columnStride >> 3),
        (int) (imagStride >> 3),
        isComplex() ? 1 : 0);
  }

  private void transfer(long item, Matrix matrix, boolean loads) {
    double[] data = matrix.data();
    long start = offsetOf(item);
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < columns; j++) {
        long offset = start + i * rowStride + j * columnStride;
        int at = matrix.index(i, j);
        if (loads) {
          data[at] = load(offset);
        } else {
          store(offset, data[at]);
        }
        if (isComplex() && loads) {
          data[at + matrix.imagShift()] = matrix.imagSign() * load(offset + imagStride);
        } else if (isComplex()) {
          store(offset + imagStride, matrix.get(i, j).im() + 0.0);
        }
      }
    }
  }

  private double load(long offset) {
    if (array instanceof double[] doubles) {
      return doubles[(int) (offset >> 3)];
    }
    if (array instanceof float[] floats) {
      return floats[(int) (offset >> 2)];
    }
    long bits = fields.getFirst().buffer().get(type, offset);
    return type == ScalarType.F32
        ? Float.intBitsToFloat((int) bits)
        : Double.longBitsToDouble(bits);
  }

  private void store(long offset, double value) {
    if (array instanceof double[] doubles) {
      doubles[(int) (offset >> 3)] = value;
    } else if (array instanceof float[] floats) {
      floats[(int) (offset >> 2)] = (float) value;
    } else {
      fields.getFirst().buffer().set(type, offset, type.bitsOf(value));
    }
  }
}
