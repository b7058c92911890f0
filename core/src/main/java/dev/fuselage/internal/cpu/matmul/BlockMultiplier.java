package dev.fuselage.internal.cpu.matmul;

import static dev.fuselage.internal.cpu.matmul.MicroKernel.DEPTH;
import static dev.fuselage.internal.cpu.matmul.MicroKernel.ROWS;

import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Objects;

/**
 * Computes blocks of a product on one thread, through packed copies.
 *
 * <p>For each {@code DEPTH} terms, a panel of the right operand stays in L2 while each strip of the
 * left one sits in L1 and runs along it. The sums gather tile by tile in the order they are
 * visited. Tiles at the edges are computed whole, and their surplus is never copied out.
 */
final class BlockMultiplier implements AutoCloseable {
  /** Bytes in one row of a panel: 384 KiB in all. */
  private static final int PANEL_WIDTH = 1536;

  /** Where a large array's first cache line begins, given a header of 16 bytes. */
  private static final int ALIGNMENT = 48;

  private final Kernels kernels;
  private final ScalarType type;
  private final int tileColumns;
  private final int panelColumns;
  private final int leftAt;
  private final int rightAt;
  private final int sumsAt;
  private final Buffer scratch;
  private final Object array;

  /** Room for blocks of up to {@code rows} by {@code columns}, with {@code depth} terms. */
  BlockMultiplier(Kernels kernels, ScalarType type, int rows, int columns, long depth) {
    this.kernels = kernels;
    this.type = type;
    tileColumns = kernels.scalar().columns();
    int paddedRows = Math.ceilDiv(rows, ROWS) * ROWS;
    int paddedColumns = Math.ceilDiv(columns, tileColumns) * tileColumns;
    panelColumns = Math.min(paddedColumns, PANEL_WIDTH / type.byteSize());
    leftAt = ALIGNMENT / type.byteSize();
    rightAt = leftAt + paddedRows * DEPTH;
    sumsAt = rightAt + (int) Math.min(depth, DEPTH) * panelColumns;
    int length = sumsAt + paddedRows * paddedColumns;
    Buffer allocated = Allocator.allocate(type, length);
    scratch =
        allocated.array() != null ? allocated : Buffer.ofArray(JavaArrays.allocate(type, length));
    array = Objects.requireNonNull(scratch.array());
  }

  void multiply(Matrix a, Matrix b, Matrix product) {
    int rows = (int) a.rows();
    for (long k = 0; k < a.columns(); k += DEPTH) {
      int depth = (int) Math.min(DEPTH, a.columns() - k);
      a.block(0, k, rows, depth).copyTo(Matrix.packed(scratch, type, leftAt, rows, depth, DEPTH));
      int tileAt = sumsAt;
      for (long column = 0; column < b.columns(); column += panelColumns) {
        packPanel(b.block(k, column, depth, panelColumns));
        Matrix part = product.block(0, column, rows, panelColumns);
        tileAt = addPanel(depth, tileAt, part, k == 0, k + depth == a.columns());
      }
    }
  }

  /** Goes a few rows at a time, so that the operand is read as a few sequential streams. */
  private void packPanel(Matrix panel) {
    long band = panel.columnStep() == type.byteSize() ? 4 : DEPTH;
    for (long k = 0; k < panel.rows(); k += band) {
      for (long column = 0; column < panel.columns(); column += tileColumns) {
        Matrix part = panel.block(k, column, band, tileColumns);
        long at = rightAt + column * panel.rows() + k * tileColumns;
        part.copyTo(Matrix.packed(scratch, type, at, part.rows(), part.columns(), tileColumns));
      }
    }
  }

  /** Adds to the tiles from {@code firstTile} on, and tells where the next ones begin. */
  private int addPanel(int depth, int firstTile, Matrix product, boolean isFirst, boolean isLast) {
    MicroKernel kernel = kernels.fastest();
    int tileAt = firstTile;
    for (int row = 0; row < product.rows(); row += ROWS) {
      for (int column = 0; column < product.columns(); column += tileColumns) {
        if (isFirst) {
          JavaArrays.fill(array, tileAt, ROWS * tileColumns, 0);
        }
        kernel.addProduct(
            depth, array, leftAt + row * DEPTH, array, rightAt + column * depth, array, tileAt);
        if (isLast) {
          Matrix part = product.block(row, column, ROWS, tileColumns);
          Matrix.packed(scratch, type, tileAt, part.rows(), part.columns(), tileColumns)
              .copyTo(part);
        }
        tileAt += ROWS * tileColumns;
      }
    }
    return tileAt;
  }

  @Override
  public void close() {
    Allocator.release(scratch);
  }
}
