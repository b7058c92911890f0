package dev.fuselage.internal.cpu.linalg;

import static dev.fuselage.internal.cpu.matmul.RegisterTile.ROWS;

import dev.fuselage.internal.cpu.matmul.Kernels;
import dev.fuselage.internal.cpu.matmul.MicroKernel;
import dev.fuselage.internal.cpu.schedule.SumOrder;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.Pool;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Arrays;

/**
 * Adds a real product to a matrix of contiguous rows, with the matrix product's kernel. A panel of
 * the right operand is packed, and stays in L2 while each strip of the left one runs along it.
 */
final class PackedProduct {
  private static final int DEPTH = SumOrder.CHAIN;
  private static final int PANEL = 1 << 15;
  private static final int WIDEST_TILE = 32;

  // The parts of the working memory, of which the panel starts a cache line.
  private static final int PANEL_AT = 6;
  private static final int EDGE_AT = PANEL_AT + PANEL;
  private static final int STRIP_AT = EDGE_AT + ROWS * WIDEST_TILE;
  private static final int STRIP_PITCH = DEPTH + 8;

  private static final Pool<double[]> IDLE = new Pool<>();

  /** A diagonal so far to the left that every tile is computed. */
  private static final int NO_DIAGONAL = Integer.MIN_VALUE / 2;

  private final MicroKernel kernel;
  private final int width;
  private final double[] memory;

  private PackedProduct(MicroKernel kernel, int width) {
    this.kernel = kernel;
    this.width = width;
    this.memory =
        IDLE.take() instanceof double[] kept ? kept : new double[STRIP_AT + ROWS * STRIP_PITCH];
  }

  /** C += sign AB. With {@code upperOnly}, tiles below the diagonal are left out. */
  static void add(Matrix c, int sign, Matrix a, Matrix b, boolean upperOnly, CpuContext cpu) {
    Kernels kernels = Kernels.of(ScalarType.F64, WIDEST_TILE, cpu.tier());
    double work = (double) c.size() * a.columns();
    kernels.expect(work);
    boolean sharesColumns = upperOnly || c.columns() >= c.rows();
    Shares.run(
        sharesColumns ? c.columns() : c.rows(),
        work,
        upperOnly ? 3 : 1,
        cpu,
        (first, count) -> {
          PackedProduct product =
              new PackedProduct(kernels.fastest(cpu.tier()), kernels.tile().columns());
          if (sharesColumns) {
            int column = c.columns() - first - count; // a triangle's longest columns go first
            product.add(
                c.columnRange(column, count),
                sign,
                a,
                b.columnRange(column, count),
                upperOnly ? -column : NO_DIAGONAL);
          } else {
            product.add(c.rowRange(first, count), sign, a.rowRange(first, count), b, NO_DIAGONAL);
          }
          IDLE.giveBack(product.memory);
        });
  }

  /** The diagonal crosses the first row at column {@code diagonal}. */
  private void add(Matrix c, int sign, Matrix a, Matrix b, int diagonal) {
    int panelWidth = PANEL / Math.min(DEPTH, a.columns()) / width * width;
    for (int k = 0; k < a.columns(); k += DEPTH) {
      int depth = Math.min(DEPTH, a.columns() - k);
      for (int column = 0; column < c.columns(); column += panelWidth) {
        int count = Math.min(panelWidth, c.columns() - column);
        pack(b.block(k, column, depth, count), sign);
        for (int row = 0; row < c.rows() && diagonal + row < column + count; row += ROWS) {
          int height = Math.min(ROWS, c.rows() - row);
          addStrip(
              c.block(row, column, height, count),
              a.block(row, k, height, depth),
              diagonal + row - column);
        }
      }
    }
  }

  private void pack(Matrix panel, int sign) {
    int depth = panel.rows();
    int at = PANEL_AT;
    for (int column = 0; column < panel.columns(); column += width, at += depth * width) {
      int count = Math.min(width, panel.columns() - column);
      if (count == width && panel.columnStep() == 1) {
        kernel.pack(depth, panel.data(), panel.index(0, column), panel.rowStep(), memory, at);
        continue;
      }
      if (count < width) {
        Arrays.fill(
            memory, at, at + depth * width, 0); // stale entries might be subnormal, and slow
      }
      Entries.copy(panel.real().columnRange(column, count), inMemory(at, depth, count, width));
    }
    if (sign < 0) {
      for (int i = PANEL_AT; i < at; i++) {
        memory[i] = -memory[i];
      }
    }
  }

  private Matrix inMemory(int at, int rows, int columns, int pitch) {
    return new Matrix(memory, at, rows, columns, pitch, 1, 0, 0);
  }

  private void addStrip(Matrix c, Matrix strip, int diagonal) {
    int depth = strip.columns();
    boolean inPlace = strip.columnStep() == 1 && strip.rows() == ROWS;
    double[] left = inPlace ? strip.data() : memory;
    int leftAt = inPlace ? strip.at() : STRIP_AT;
    int leftPitch = inPlace ? strip.rowStep() : STRIP_PITCH;
    if (!inPlace) {
      Entries.copy(strip.real(), inMemory(STRIP_AT, strip.rows(), depth, STRIP_PITCH));
    }
    for (int column = Math.max(diagonal, 0) / width * width;
        column < c.columns();
        column += width) {
      int count = Math.min(width, c.columns() - column);
      boolean isWhole = count == width && c.rows() == ROWS;
      for (int row = 0; row < c.rows() && !isWhole; row++) {
        System.arraycopy(c.data(), c.index(row, column), memory, EDGE_AT + row * width, count);
      }
      double[] tile = isWhole ? c.data() : memory;
      int at = isWhole ? c.index(0, column) : EDGE_AT;
      int pitch = isWhole ? c.rowStep() : width;
      kernel.multiplyAdd(
          depth,
          left,
          leftAt,
          leftPitch,
          memory,
          PANEL_AT + column * depth,
          tile,
          at,
          pitch,
          tile,
          at,
          pitch);
      for (int row = 0; row < c.rows() && !isWhole; row++) {
        System.arraycopy(memory, EDGE_AT + row * width, c.data(), c.index(row, column), count);
      }
    }
  }
}
