package dev.fuselage.internal.cpu.matmul;

import static dev.fuselage.internal.cpu.matmul.RegisterTile.ROWS;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.schedule.SumOrder;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import java.util.Objects;

/**
 * Computes blocks of a product on one thread.
 *
 * <p>For each {@link #DEPTH} terms, a packed panel of the right operand stays in L2 while each
 * strip of the left one sits in L1 and runs along it. Unfinished sums lie tile by tile in the order
 * they are visited. Tiles at the edges are computed whole, and their surplus is never copied out.
 */
final class BlockMultiplier implements AutoCloseable {
  /** The most terms in one chain of multiply-adds. */
  static final int DEPTH = SumOrder.CHAIN;

  /** A diagonal so far to the left that every tile is computed. */
  static final long NO_DIAGONAL = Long.MIN_VALUE / 2;

  /** Bytes in one row of a panel. */
  private static final int PANEL_WIDTH = 1024;

  /** Rows packed at a time, so that the right operand is read as a few sequential streams. */
  private static final int BAND = 8;

  private static final int CACHE_LINE = 64;

  /** Where a large array's first cache line begins, given a header of 16 bytes. */
  private static final int FIRST_LINE = 48;

  private final Kernels kernels;
  private final Tier tier;
  private final RegisterTile tile;
  private final int panelColumns;
  private final int leftPitch;

  /** Whether the left operand is read where it lies. A copy pays only if several panels read it. */
  private final boolean inPlace;

  private final Buffer scratch;
  private final Object array;

  // The parts of the scratch space, in order.
  private final int zerosAt;
  private final int edgeAt;
  private final int rightAt;
  private final int sumsAt;
  private final int leftAt;

  /** Room for blocks like the product of {@code a} and {@code b}, or smaller. */
  BlockMultiplier(Kernels kernels, Tier tier, Matrix a, Matrix b, boolean isLeftAligned) {
    this.kernels = kernels;
    this.tier = tier;
    tile = kernels.tile();
    int size = tile.type().byteSize();
    int depth = (int) Math.min(a.columns(), DEPTH);
    int rows = (int) Math.ceilDiv(a.rows(), ROWS) * ROWS;
    int columns = (int) Math.ceilDiv(b.columns(), tile.columns()) * tile.columns();
    panelColumns = Math.min(columns, PANEL_WIDTH / size);
    leftPitch = depth + CACHE_LINE / size; // at a power of two, rows would evict one another
    zerosAt = FIRST_LINE / size;
    edgeAt = zerosAt + tile.size();
    rightAt = edgeAt + tile.size();
    sumsAt = rightAt + depth * panelColumns;
    leftAt = sumsAt + (a.columns() > DEPTH ? rows * columns : 0);
    inPlace = columns == panelColumns && isLeftAligned && a.hasArrayRows();
    int length = leftAt + (inPlace ? ROWS : rows) * leftPitch;
    Buffer allocated = Allocator.allocate(tile.type(), length);
    scratch =
        allocated.array() != null
            ? allocated
            : Buffer.ofArray(JavaArrays.allocate(tile.type(), length));
    array = Objects.requireNonNull(scratch.array());
    // A reduction adds up several chains from 0.0, but leaves a lone one as it is, even -0.0.
    JavaArrays.fill(
        array, zerosAt, tile.size(), tile.type().bitsOf(a.columns() > DEPTH ? 0 : -0.0));
  }

  /**
   * Computes a block, but for tiles that lie wholly left of a diagonal.
   *
   * @param diagonal the column at which that crosses the block's first row
   */
  void multiply(Matrix a, Matrix b, Matrix product, long diagonal) {
    if (diagonal >= b.columns()) {
      return;
    }

    for (long k = 0; k < a.columns(); k += DEPTH) {
      Matrix left = a.block(0, k, a.rows(), DEPTH);
      left = inPlace ? left : packLeft(left);
      for (int column = 0; column < b.columns(); column += panelColumns) {
        MicroKernel kernel = kernels.fastest(tier);
        packPanel(kernel, b.block(k, column, DEPTH, panelColumns));
        Matrix part = product.block(0, column, a.rows(), panelColumns);
        int panelSumsAt = sumsAt + column * (int) Math.ceilDiv(a.rows(), ROWS) * ROWS;
        addPanel(
            kernel, left, panelSumsAt, part, diagonal - column, k == 0, k + DEPTH >= a.columns());
      }
    }
  }

  @Override
  public void close() {
    Allocator.release(scratch);
  }

  private Matrix packLeft(Matrix left) {
    Matrix packed = inScratch(leftAt, left, leftPitch);
    left.copyTo(packed);
    return packed;
  }

  private void packPanel(MicroKernel kernel, Matrix panel) {
    int depth = (int) panel.rows();
    int width = tile.columns();
    int whole = panel.hasArrayRows() ? (int) panel.columns() / width * width : 0;
    for (int k = 0; k < depth; k += BAND) {
      for (int column = 0; column < whole; column += width) {
        kernel.pack(
            Math.min(BAND, depth - k),
            panel.array(),
            panel.indexOf(k, column),
            panel.pitch(),
            array,
            rightAt + column * depth + k * width);
      }
    }
    for (int column = whole; column < panel.columns(); column += width) {
      Matrix part = panel.block(0, column, depth, width);
      if (part.columns() < width) {
        // What is left over might be subnormal, which is slow to multiply.
        JavaArrays.fill(array, rightAt + column * depth, depth * width, 0);
      }
      part.copyTo(inScratch(rightAt + column * depth, part, width));
    }
  }

  private void addPanel(
      MicroKernel kernel,
      Matrix left,
      int firstSums,
      Matrix product,
      long diagonal,
      boolean isFirst,
      boolean isLast) {
    int depth = (int) left.columns();
    int width = tile.columns();
    int whole = product.hasArrayRows() ? (int) product.columns() / width * width : 0;
    int sums = firstSums;
    for (int row = 0; row < left.rows(); row += ROWS) {
      boolean isShort = left.rows() - row < ROWS;
      Matrix strip = inPlace && isShort ? packLeft(left.block(row, 0, ROWS, depth)) : left;
      Object rows = strip.array();
      int at = strip.indexOf(inPlace && isShort ? 0 : row, 0);
      int pitch = strip.pitch();
      for (int column = 0; column < product.columns(); column += width, sums += tile.size()) {
        if (column + width <= diagonal + row) {
          continue;
        }
        int right = rightAt + column * depth;
        int addend = isFirst ? zerosAt : sums;
        if (isLast && column < whole && !isShort) {
          kernel.multiplyAdd(
              depth,
              rows,
              at,
              pitch,
              array,
              right,
              array,
              addend,
              width,
              product.array(),
              product.indexOf(row, column),
              product.pitch());
          continue;
        }
        kernel.multiplyAdd(
            depth,
            rows,
            at,
            pitch,
            array,
            right,
            array,
            addend,
            width,
            array,
            isLast ? edgeAt : sums,
            width);
        if (isLast) {
          Matrix part = product.block(row, column, ROWS, width);
          inScratch(edgeAt, part, width).copyTo(part);
        }
      }
    }
  }

  private Matrix inScratch(int at, Matrix like, int pitch) {
    return Matrix.packed(scratch, tile.type(), at, like.rows(), like.columns(), pitch);
  }
}
