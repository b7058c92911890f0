package dev.fuselage.internal.ops.linalg;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.error.LinalgException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DeviceHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.graph.Factorisation.Kind;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One factorisation being put together: its operands in a common dtype and batch, and its results.
 */
public final class MatrixCall {
  /** Each matrix is worked on in one Java array, with a little padding. */
  private static final long MOST_PARTS = 2_000_000_000L;

  private static final long LEAST_WORTH_FREEING = 1 << 13;

  private final DType dtype;
  private final long[] batch;
  private final List<NdArray> operands = new ArrayList<>();
  private final List<Forms.Result> results = new ArrayList<>();

  /** For operands of at least two axes. */
  MatrixCall(NdArray... matrices) {
    long[] common = {};
    for (NdArray matrix : matrices) {
      common = Shapes.broadcast(common, batchOf(matrices(matrix)));
    }
    this.dtype = dtypeOf(matrices);
    this.batch = common;
    for (NdArray matrix : matrices) {
      operand(Casts.to(matrix, dtype));
    }
  }

  /** The dtype of the results: single precision only if every operand has it. */
  static DType dtypeOf(NdArray... operands) {
    DType common = DType.FLOAT32;
    for (NdArray operand : operands) {
      DType dtype = operand.dtype();
      if (dtype == DType.FLOAT16 || dtype instanceof StructType) {
        throw new DTypeException(
            "linear algebra does not take " + dtype + "; use astype to make it float32 or float64");
      }
      common = common.promote(dtype.isFloat() || dtype.isComplex() ? dtype : DType.FLOAT64);
    }
    return common;
  }

  static NdArray matrices(NdArray array) {
    if (array.ndim() < 2) {
      throw new LinalgException(
          "a matrix has at least 2 axes, but the shape is " + Shapes.format(array.shape()));
    }
    return array;
  }

  static NdArray square(NdArray array) {
    if (matrices(array).shape(-2) != array.shape(-1)) {
      throw new LinalgException(
          "the last 2 axes must make a square, but the shape is " + Shapes.format(array.shape()));
    }
    return array;
  }

  static long[] batchOf(NdArray matrices) {
    return Arrays.copyOf(matrices.shape(), matrices.ndim() - 2);
  }

  public static NdArray adjoint(NdArray matrices) {
    return (matrices.dtype().isComplex() ? matrices.conj() : matrices).swapaxes(-1, -2);
  }

  /** The gap between 1 and the next number of a float or complex dtype. */
  public static double epsilon(DType dtype) {
    return dtype.realType() == DType.FLOAT32 ? Math.ulp(1f) : Math.ulp(1.0);
  }

  DType dtype() {
    return dtype;
  }

  /** Adds an operand that keeps its dtype. */
  MatrixCall operand(NdArray matrices) {
    operands.add(matrices.broadcastTo(shapeOf(matrices.shape(-2), matrices.shape(-1))));
    return this;
  }

  MatrixCall result(long rows, long columns) {
    return result(dtype, rows, columns);
  }

  MatrixCall realResult(long length) {
    return result(dtype.realType(), length, 1);
  }

  MatrixCall result(DType type, long rows, long columns) {
    results.add(new Forms.Result(type, shapeOf(rows, columns)));
    return this;
  }

  /** The results. They are computed now if a matrix may be refused, so that the call throws. */
  List<NdArray> compute(Kind kind) {
    Factorisation work =
        new Factorisation(
            kind,
            complexBits(operands.stream().map(NdArray::dtype).toList()),
            complexBits(results.stream().map(Forms.Result::dtype).toList()));
    List<NdArray> arrays = Forms.call(results, work, operands);
    ArrayHandle first = ArrayHandle.of(arrays.getFirst());
    if (work.mayFail() && !first.isSymbolic()) {
      first.eval();
      // Such a device is there to explain plans, and the node that was checked has none left.
      if (((DeviceHandle) first.device()).lazy()) {
        arrays = Forms.call(results, work, operands);
      }
    }
    if (!Forms.isOnCpu(operands)) {
      ArrayHandle.of(arrays.getFirst())
          .noteFallback(work.title() + " runs on the host, as every factorisation does");
      return arrays;
    }
    long size = arrays.stream().mapToLong(NdArray::size).sum();
    return arrays.stream().map(result -> detached(result, size)).toList();
  }

  /** The results share their memory, which a small one should not keep alive. */
  private static NdArray detached(NdArray result, long sizeOfAll) {
    if (sizeOfAll < LEAST_WORTH_FREEING || result.size() > sizeOfAll / 8) {
      return result;
    }
    return ArrayHandle.of(result).isEvaluated() ? result.copy().eval() : result.copy();
  }

  private long[] shapeOf(long rows, long columns) {
    if (Math.max((double) rows, 1) * Math.max((double) columns, 1) * (dtype.isComplex() ? 2 : 1)
        > MOST_PARTS) {
      throw new MemoryLimitException(
          "a matrix of %d x %d is too large to factorise: the limit is 2 billion entries, or half as many complex ones"
              .formatted(rows, columns));
    }
    long[] shape = Arrays.copyOf(batch, batch.length + 2);
    shape[batch.length] = rows;
    shape[batch.length + 1] = columns;
    return shape;
  }

  private static int complexBits(List<DType> dtypes) {
    int bits = 0;
    for (int i = 0; i < dtypes.size(); i++) {
      bits |= dtypes.get(i).isComplex() ? 1 << i : 0;
    }
    return bits;
  }
}
