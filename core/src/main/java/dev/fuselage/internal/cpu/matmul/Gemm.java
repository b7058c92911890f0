package dev.fuselage.internal.cpu.matmul;

import static dev.fuselage.internal.cpu.matmul.BlockMultiplier.DEPTH;
import static dev.fuselage.internal.cpu.matmul.RegisterTile.ROWS;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Batch;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.function.LongFunction;

/** Multiplies batches of F32 or F64 matrices, by cutting the work into independent tasks. */
public final class Gemm {
  private static final long TASK_WORK = Threshold.TASK_WORK.value();

  /** Each block packs its own operands, so the larger it is the less that costs. */
  private static final int LARGEST_SIDE = 768;

  /**
   * A result this many times as large as a row and a column has too few blocks, so its terms are
   * shared out.
   */
  private static final int SMALL_RESULT = 16;

  private static final int SHORTEST_SHARED = 16 * DEPTH;

  /** The terms whose chains are added in turn. */
  private static final int SLAB = DEPTH * DEPTH;

  private final ScalarType type;
  private final CpuContext context;
  private final Kernels kernels;

  /** Whether every matrix on the left starts at a whole element, as the first may do alone. */
  private final boolean isLeftAligned;

  /**
   * One multiplication of a batch.
   *
   * @param upperOnly whether what lies below the result's diagonal may be left out
   */
  private record Product(Matrix a, Matrix b, Matrix result, boolean upperOnly) {}

  private Gemm(Region left, long columns, CpuContext context) {
    type = left.type();
    isLeftAligned = left.array() != null;
    this.context = context;
    kernels = Kernels.of(type, columns, context.tier());
  }

  /**
   * Multiplies (batch..., m, k) by (batch..., k, n), of any strides, into a dense output. The
   * caller keeps the buffers reachable.
   */
  public static void multiply(Region a, Region b, Region output, CpuContext context) {
    long size = output.layout().size();
    if (size == 0) {
      return;
    }
    Matrices left = new Matrices(a);
    Matrices right = new Matrices(b);
    Matrices result = new Matrices(output);
    boolean isSymmetric = Symmetry.paysFor(a, b);
    LongFunction<Product> products =
        i -> new Product(left.get(i), right.get(i), result.get(i), isSymmetric);
    Gemm gemm = new Gemm(a, right.get(0).columns(), context);
    long depth = left.get(0).columns();
    long count = result.starts.count();
    if (depth == 0) {
      clear(output);

    } else {
      gemm.multiply(products, count);
    }
    if (isSymmetric) {
      Symmetry.mirror(result.get(0), context);
    }
  }

  private static void clear(Region output) {
    Buffer zero = Buffer.ofArray(JavaArrays.allocate(output.type(), 1));
    Layout everywhere = Layout.SCALAR.broadcastTo(output.layout().shape());
    Copies.copy(new Region(zero, output.type(), everywhere), output);
  }

  private void multiply(LongFunction<Product> products, long count) {
    Product first = products.apply(0);
    long rows = first.a.rows();
    long columns = first.b.columns();
    long depth = first.a.columns();
    boolean isSmall =
        rows > 1 && (double) rows * (double) columns <= SMALL_RESULT * (rows + columns);
    long slab = isSmall && depth >= SHORTEST_SHARED ? DEPTH : SLAB;
    if (depth <= slab) {
      multiplyByBlocks(products, count);
      return;
    }
    for (long i = 0; i < count; i++) {
      multiplyBySlabs(products.apply(i), slab);
    }
  }

  /**
   * Multiplies slabs of the terms as a batch, then adds those. Either length of slab keeps the
   * order.
   */
  private void multiplyBySlabs(Product whole, long slab) {
    long rows = whole.a.rows();
    long columns = whole.b.columns();
    long depth = whole.a.columns();
    long size = rows * columns;
    int count = (int) Math.ceilDiv(depth, slab);
    Buffer sums = Allocator.allocate(type, (long) count * size);
    multiplyByBlocks(
        i ->
            new Product(
                whole.a.block(0, i * slab, rows, slab),
                whole.b.block(i * slab, 0, slab, columns),
                Matrix.packed(sums, type, i * size, rows, columns, columns),
                whole.upperOnly),
        count);
    // A row of ones adds the sums up in order.
    Object ones = JavaArrays.allocate(type, count);
    JavaArrays.fill(ones, 0, count, type.bitsOf(1));
    Product total =
        new Product(
            Matrix.packed(Buffer.ofArray(ones), type, 0, 1, count, count),
            Matrix.packed(sums, type, 0, count, size, size),
            new Matrix(
                whole.result.buffer(), type, whole.result.offset(), 1, size, 0, type.byteSize()),
            false);
    multiply(_ -> total, 1);
    Allocator.release(sums);
  }

  private void multiplyByBlocks(LongFunction<Product> products, long count) {
    Product first = products.apply(0);
    long depth = first.a.columns();
    Blocking blocks = blocking(first, count);
    long blockCount = count * blocks.down * blocks.across;
    long perTask =
        Math.ceilDiv(TASK_WORK, (long) blocks.rows * blocks.columns * Math.min(depth, TASK_WORK));
    kernels.expect((double) blockCount * blocks.rows * blocks.columns * (double) depth);
    Matrix tallest = first.a.block(0, 0, blocks.rows, depth);
    Matrix widest = first.b.block(0, 0, depth, blocks.columns);
    context.forEach(
        Math.ceilDiv(blockCount, perTask),
        task -> {
          try (var multiplier =
              new BlockMultiplier(kernels, context.tier(), tallest, widest, isLeftAligned)) {
            for (long i = task * perTask; i < Math.min(blockCount, (task + 1) * perTask); i++) {
              Product product = products.apply(i / blocks.across / blocks.down);
              long row = i / blocks.across % blocks.down * blocks.rows;
              long column = i % blocks.across * blocks.columns;
              multiplier.multiply(
                  product.a.block(row, 0, blocks.rows, depth),
                  product.b.block(0, column, depth, blocks.columns),
                  product.result.block(row, column, blocks.rows, blocks.columns),
                  product.upperOnly ? row - column : BlockMultiplier.NO_DIAGONAL);
            }
          }
        });
  }

  /** The size of a block of the result, and how many lie each way. */
  private record Blocking(int rows, int columns, long down, long across) {}

  /** Large and nearly square blocks, of which every thread gets the same number. */
  private Blocking blocking(Product product, long count) {
    long rows = product.a.rows();
    long columns = product.b.columns();
    long depth = product.a.columns();
    // Half of a triangle's blocks are empty, and only finer ones even that out.
    int threads = context.threads() * (product.upperOnly && context.threads() > 1 ? 2 : 1);
    long down = Math.ceilDiv(rows, LARGEST_SIDE);
    long across = Math.ceilDiv(columns, LARGEST_SIDE);
    double work = (double) rows * (double) columns * (double) depth;
    while (!isBalanced(count * down * across, threads)
        && work > 2.0 * TASK_WORK * (double) (down * across)) {
      if (rows / down >= columns / across) {
        down++;
      } else {
        across++;
      }
    }
    int tileColumns = kernels.tile().columns();
    int blockRows = (int) Math.ceilDiv(rows, down * ROWS) * ROWS;
    int blockColumns = (int) Math.ceilDiv(columns, across * tileColumns) * tileColumns;
    return new Blocking(
        blockRows,
        blockColumns,
        Math.ceilDiv(rows, blockRows),
        Math.ceilDiv(columns, blockColumns));
  }

  /** Whether threads that run out of tasks in the last round waste under a tenth of the time. */
  private static boolean isBalanced(long tasks, int threads) {
    return 10L * Math.floorMod(-tasks, threads) < tasks;
  }

  /** The matrices of a region, numbered in C order. */
  private static final class Matrices {
    private final Region region;
    private final Batch starts;

    Matrices(Region region) {
      this.region = region;
      starts = new Batch(region.layout(), 2);
    }

    Matrix get(long index) {
      Layout layout = region.layout();
      int last = layout.rank() - 1;
      return new Matrix(
          region.buffer(),
          region.type(),
          starts.offsetOf(index),
          layout.extent(last - 1),
          layout.extent(last),
          layout.stride(last - 1),
          layout.stride(last));
    }
  }
}
