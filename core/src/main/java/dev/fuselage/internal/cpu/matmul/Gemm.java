package dev.fuselage.internal.cpu.matmul;

import static dev.fuselage.internal.cpu.matmul.MicroKernel.DEPTH;
import static dev.fuselage.internal.cpu.matmul.MicroKernel.ROWS;

import dev.fuselage.internal.cpu.CpuContext;
import dev.fuselage.internal.memory.Batch;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.function.LongFunction;

/** Multiplies batches of F32 or F64 matrices, by cutting the work into independent tasks. */
public final class Gemm {
  /** Multiply-adds that are worth a task. */
  private static final long TASK_WORK = 1 << 20;

  /** Each block packs its own operands, so the larger it is the less that costs. */
  private static final int LARGEST_SIDE = 768;

  /** Packing costs more than it saves for a result with no more elements than this. */
  private static final int TINY_RESULT = 36;

  /** A result this small has too few blocks to share out, so its terms are shared out instead. */
  private static final int SMALL_RESULT = 128 * 128;

  private static final int SHORTEST_SLAB = 16 * DEPTH;
  private static final int MOST_SLABS = 64;

  private final ScalarType type;
  private final CpuContext context;
  private final Kernels kernels;

  /** One multiplication of a batch. */
  private record Product(Matrix a, Matrix b, Matrix result) {}

  private Gemm(ScalarType type, CpuContext context) {
    this.type = type;
    this.context = context;
    kernels = Kernels.of(type, context.simd());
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
    LongFunction<Product> products = i -> new Product(left.get(i), right.get(i), result.get(i));
    Gemm gemm = new Gemm(output.type(), context);
    long depth = left.get(0).columns();
    long count = result.starts.count();
    if (depth == 0) {
      clear(output);
    } else if (size / count <= TINY_RESULT && depth <= DEPTH && areArrays(a, b, output)) {
      gemm.multiplyUnpacked(products, count, size / count * depth);
    } else if (size / count <= SMALL_RESULT && depth >= 2 * SHORTEST_SLAB) {
      for (long i = 0; i < count; i++) {
        gemm.multiplyBySlabs(products.apply(i));
      }
    } else {
      gemm.multiplyByBlocks(products, count);
    }
  }

  private static boolean areArrays(Region a, Region b, Region output) {
    return a.array() != null && b.array() != null && output.array() != null;
  }

  private static void clear(Region output) {
    Buffer zero = Buffer.ofArray(JavaArrays.allocate(output.type(), 1));
    Layout everywhere = Layout.SCALAR.broadcastTo(output.layout().shape());
    Copies.copy(new Region(zero, output.type(), everywhere), output);
  }

  private void multiplyUnpacked(LongFunction<Product> products, long count, long workOfEach) {
    long perTask = Math.ceilDiv(TASK_WORK / 16, workOfEach);
    context.forEach(
        Math.ceilDiv(count, perTask),
        task -> {
          for (long i = task * perTask; i < Math.min(count, (task + 1) * perTask); i++) {
            Product product = products.apply(i);
            kernels.scalar().multiplyUnpacked(product.a, product.b, product.result);
          }
        });
  }

  /** Multiplies slabs of the terms as a batch, then adds those. The shape alone sets the cuts. */
  private void multiplyBySlabs(Product whole) {
    long rows = whole.a.rows();
    long columns = whole.b.columns();
    long depth = whole.a.columns();
    long slab = Math.max(SHORTEST_SLAB, Math.ceilDiv(depth, MOST_SLABS * DEPTH) * DEPTH);
    int size = (int) (rows * columns);
    Matrix[] sums = new Matrix[(int) Math.ceilDiv(depth, slab)];
    for (int i = 0; i < sums.length; i++) {
      Buffer buffer = Buffer.ofArray(JavaArrays.allocate(type, size));
      sums[i] = Matrix.packed(buffer, type, 0, rows, columns, columns);
    }
    multiplyByBlocks(
        i ->
            new Product(
                whole.a.block(0, i * slab, rows, slab),
                whole.b.block(i * slab, 0, slab, columns),
                sums[(int) i]),
        sums.length);
    for (int i = 1; i < sums.length; i++) {
      kernels.scalar().add(sums[i].array(), sums[0].array(), size);
    }
    sums[0].copyTo(whole.result);
  }

  private void multiplyByBlocks(LongFunction<Product> products, long count) {
    Product first = products.apply(0);
    long depth = first.a.columns();
    Blocking blocks = blocking(first.a.rows(), first.b.columns(), depth, count);
    long blockCount = count * blocks.down * blocks.across;
    long perTask =
        Math.ceilDiv(TASK_WORK, (long) blocks.rows * blocks.columns * Math.min(depth, TASK_WORK));
    kernels.expect((double) blockCount * blocks.rows * blocks.columns * (double) depth);
    context.forEach(
        Math.ceilDiv(blockCount, perTask),
        task -> {
          try (var multiplier =
              new BlockMultiplier(kernels, type, blocks.rows, blocks.columns, depth)) {
            for (long i = task * perTask; i < Math.min(blockCount, (task + 1) * perTask); i++) {
              Product product = products.apply(i / blocks.across / blocks.down);
              long row = i / blocks.across % blocks.down * blocks.rows;
              long column = i % blocks.across * blocks.columns;
              multiplier.multiply(
                  product.a.block(row, 0, blocks.rows, depth),
                  product.b.block(0, column, depth, blocks.columns),
                  product.result.block(row, column, blocks.rows, blocks.columns));
            }
          }
        });
  }

  /** The size of a block of the result, and how many lie each way. */
  private record Blocking(int rows, int columns, long down, long across) {}

  /** Large and nearly square blocks, of which every thread gets the same number. */
  private Blocking blocking(long rows, long columns, long depth, long count) {
    int threads = context.threads();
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
    int tileColumns = kernels.scalar().columns();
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
