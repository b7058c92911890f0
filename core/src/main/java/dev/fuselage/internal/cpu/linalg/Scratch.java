package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Working matrices, whose memory is reused once this is closed. They start holding anything. */
final class Scratch implements AutoCloseable {
  /** Columns whose distance is a multiple of this evict one another from the cache. */
  private static final int CLASHING_PITCH = 64;

  private static final int PADDING = 8;

  /** A smaller array is quicker to make than to recycle. */
  private static final int SMALLEST_RECYCLED = 1 << 12;

  private @Nullable List<Buffer> recycled;

  /** A matrix whose columns are contiguous. */
  Matrix byColumns(int rows, int columns, boolean isComplex) {
    int pitch = Math.max(rows % CLASHING_PITCH == 0 && columns > 1 ? rows + PADDING : rows, 1);
    long plane = (long) pitch * columns;
    double[] data = allocate(isComplex ? 2 * plane : plane);
    return new Matrix(data, 0, rows, columns, 1, pitch, (int) plane, isComplex ? 1 : 0);
  }

  /** A matrix whose rows are contiguous. */
  Matrix byRows(int rows, int columns, boolean isComplex) {
    return byColumns(/* rows= */ columns, /* columns= */ rows, isComplex).transposed();
  }

  /** Contiguous columns of zeros. */
  Matrix zeros(int rows, int columns, boolean isComplex) {
    Matrix zeros = byColumns(rows, columns, isComplex);
    Entries.clear(zeros);
    return zeros;
  }

  /** Contiguous columns, with ones on the diagonal. */
  Matrix identity(int rows, int columns, boolean isComplex) {
    Matrix identity = zeros(rows, columns, isComplex);
    Entries.fill(identity.diagonal().real(), 1);
    return identity;
  }

  @Override
  public void close() {
    if (recycled != null) {
      recycled.forEach(Allocator::release);
    }
  }

  private double[] allocate(long length) {
    if (length < SMALLEST_RECYCLED) {
      return new double[(int) length];
    }
    Buffer buffer = Allocator.allocate(ScalarType.F64, length);
    if (buffer.array() instanceof double[] array) {
      recycled = recycled != null ? recycled : new ArrayList<>();
      recycled.add(buffer);
      return array;
    }
    Allocator.release(buffer);
    return (double[]) JavaArrays.allocate(ScalarType.F64, Math.toIntExact(length));
  }
}
