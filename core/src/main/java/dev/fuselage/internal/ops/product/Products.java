package dev.fuselage.internal.ops.product;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.ShortPath;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Sums of products. Float matrices go to the back end's own code, and the rest are fused
 * reductions. On the CPU the choice ignores the number of rows, so that a row's bits do too.
 */
public final class Products {
  /**
   * Below this many multiplications for each matrix, packing its operands costs more than it saves.
   */
  private static final long SMALL = 512;

  /** The same for each row of a complex product, which takes four real ones. */
  private static final long SMALL_ROW = 64;

  private Products() {}

  public static NdArray matmul(NdArray a, NdArray b) {
    if (a.ndim() == 0 || b.ndim() == 0 || a.shape(-1) != b.shape(b.ndim() == 1 ? 0 : -2)) {
      throw mismatch("multiply", a, b);
    }
    DType dtype = a.dtype().promote(b.dtype());
    if (a.dtype() == b.dtype()
        && (dtype == DType.FLOAT64 || dtype == DType.FLOAT32)
        && Math.max(a.ndim(), b.ndim()) <= 2
        && ShortPath.multiply(a, b) instanceof NdArray computed) {
      return computed;
    }
    NdArray left = a.ndim() == 1 ? Nd.expandDims(a, 0) : a;
    NdArray right = b.ndim() == 1 ? Nd.expandDims(b, 1) : b;
    DType working = workingType(dtype);
    NdArray product = Casts.to(multiply(Casts.to(left, working), Casts.to(right, working)), dtype);
    NdArray withoutRow = a.ndim() == 1 ? product.squeeze(-2) : product;
    return b.ndim() == 1 ? withoutRow.squeeze(-1) : withoutRow;
  }

  public static NdArray dot(NdArray a, NdArray b) {
    if (a.ndim() == 0 || b.ndim() == 0) {
      return a.mul(b);
    }
    return b.ndim() <= 2 ? matmul(a, b) : tensordot(a, b, new int[] {-1}, new int[] {-2});
  }

  public static NdArray tensordot(NdArray a, NdArray b, int count) {
    if (count < 0 || count > Math.min(a.ndim(), b.ndim())) {
      throw mismatch("contract " + count + " axes of", a, b);
    }
    return tensordot(
        a, b, IntStream.range(-count, 0).toArray(), IntStream.range(0, count).toArray());
  }

  public static NdArray tensordot(NdArray a, NdArray b, int[] axesOfA, int[] axesOfB) {
    NdArray left = AxisMoves.toEnd(a, axesOfA);
    NdArray right = AxisMoves.move(b, axesOfB, IntStream.range(0, axesOfB.length).toArray());
    long[] rows = Arrays.copyOf(left.shape(), a.ndim() - axesOfA.length);
    long[] summed = Arrays.copyOf(right.shape(), axesOfB.length);
    long[] columns = Arrays.copyOfRange(right.shape(), axesOfB.length, b.ndim());
    if (!Arrays.equals(summed, Arrays.copyOfRange(left.shape(), rows.length, a.ndim()))) {
      throw mismatch(
          "contract axes " + Arrays.toString(axesOfA) + " and " + Arrays.toString(axesOfB) + " of",
          a,
          b);
    }
    NdArray product =
        matmul(
            left.reshape(Shapes.size(rows), Shapes.size(summed)),
            right.reshape(Shapes.size(summed), Shapes.size(columns)));
    return product.reshape(
        LongStream.concat(Arrays.stream(rows), Arrays.stream(columns)).toArray());
  }

  /** The Kronecker product: a block for each element of {@code a}, which scales {@code b}. */
  public static NdArray kron(NdArray a, NdArray b) {
    long[] shape = new long[Math.max(a.ndim(), b.ndim())];
    long[] blocks = new long[2 * shape.length];
    long[] withinBlock = new long[blocks.length];
    Arrays.fill(blocks, 1);
    Arrays.fill(withinBlock, 1);
    int pairs = 0;
    for (int axis = -shape.length; axis < 0; axis++) {
      blocks[2 * pairs] = a.ndim() >= -axis ? a.shape(axis) : 1;
      withinBlock[2 * pairs + 1] = b.ndim() >= -axis ? b.shape(axis) : 1;
      shape[shape.length + axis] = blocks[2 * pairs] * withinBlock[2 * pairs + 1];
      // Axes of extent 1 are left out, so that twice the rank need not fit an array.
      pairs += shape[shape.length + axis] == 1 ? 0 : 1;
    }
    return a.reshape(Arrays.copyOf(blocks, 2 * pairs))
        .mul(b.reshape(Arrays.copyOf(withinBlock, 2 * pairs)))
        .reshape(shape);
  }

  /** Sums of float16 would lose whole terms. */
  static DType workingType(DType dtype) {
    return dtype == DType.FLOAT16 ? DType.FLOAT32 : dtype;
  }

  /** Multiplies matrices of one dtype. */
  private static NdArray multiply(NdArray a, NdArray b) {
    DType dtype = a.dtype();
    long rows = a.shape(-2);
    long columns = b.shape(-1);
    long[] batch =
        Shapes.broadcast(
            Arrays.copyOf(a.shape(), a.ndim() - 2), Arrays.copyOf(b.shape(), b.ndim() - 2));
    if (dtype.isComplex() && columns > 1 && (double) columns * a.shape(-1) >= SMALL_ROW) {
      return ComplexProduct.of(a, b);
    }
    long[] shape = matrices(batch, rows, columns);
    Shapes.check(shape, dtype.byteSize());
    // A GPU would give each sum, and each tiny matrix of a batch, a whole tile to itself.
    boolean fillsTiles = rows > 1 && (double) rows * columns * a.shape(-1) >= SMALL;
    boolean isOnCpu = Forms.isOnCpu(List.of(a, b));
    // With one column both ways give the same bits. A call stores its operands, so the next needs
    // no plan.
    boolean isShort = isOnCpu && Algorithm.Matmul.isShort(Shapes.size(shape), a.shape(-1));
    if (dtype.isFloat() && (columns > 1 ? fillsTiles || isOnCpu : isShort)) {
      return Forms.call(
          dtype,
          shape,
          new Algorithm.Matmul(),
          List.of(
              a.broadcastTo(matrices(batch, rows, a.shape(-1))),
              b.broadcastTo(matrices(batch, a.shape(-1), columns))));
    }
    return Nd.expandDims(a, -1).mul(Nd.expandDims(b, -3)).sum(Axes.of(-2), dtype);
  }

  private static long[] matrices(long[] batch, long rows, long columns) {
    long[] shape = Arrays.copyOf(batch, batch.length + 2);
    shape[batch.length] = rows;
    shape[batch.length + 1] = columns;
    return shape;
  }

  static IllegalArgumentException mismatch(String verb, NdArray a, NdArray b) {
    return new IllegalArgumentException(
        "cannot "
            + verb
            + " arrays of shapes "
            + Shapes.format(a.shape())
            + " and "
            + Shapes.format(b.shape()));
  }
}
