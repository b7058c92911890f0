package dev.fuselage.internal.ops.shape;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;

/** Diagonals and triangles of matrices. An offset counts diagonals above the main one. */
public final class Diagonals {
  private Diagonals() {}

  public static NdArray view(NdArray array, long offset, int rowAxis, int columnAxis) {
    ArrayHandle matrices = ArrayHandle.of(AxisMoves.toEnd(array, rowAxis, columnAxis));
    Layout layout = matrices.layout();
    int rows = layout.rank() - 2;
    long firstRow = -Math.clamp(offset, -layout.extent(rows), 0);
    long firstColumn = Math.clamp(offset, 0, layout.extent(rows + 1));
    long length = Math.min(layout.extent(rows) - firstRow, layout.extent(rows + 1) - firstColumn);
    Layout square = layout.slice(rows, firstRow, length, 1).slice(rows + 1, firstColumn, length, 1);
    long[] strides = Arrays.copyOf(square.strides(), rows + 1);
    strides[rows] += square.stride(rows + 1);
    return matrices
        .view(new Layout(Arrays.copyOf(square.shape(), rows + 1), strides, square.offset()))
        .readOnly();
  }

  public static NdArray diag(NdArray array, long offset) {
    if (array.ndim() == 2) {
      return view(array, offset, 0, 1);
    }
    if (array.ndim() != 1) {
      throw new IllegalArgumentException(
          "diag takes a vector or a matrix, not shape " + Shapes.format(array.shape()));
    }
    NdArray byColumn =
        Padding.constant(array, new long[][] {{Math.max(offset, 0), Math.max(-offset, 0)}}, 0);
    return Nd.where(
        Nd.eye(DType.BOOL, byColumn.size(), byColumn.size(), offset),
        byColumn,
        Nd.zeros(array.dtype()));
  }

  public static NdArray triangle(NdArray array, long offset, boolean lower) {
    NdArray diagonals =
        Forms.positions(array.shape(-1))
            .sub(Forms.positions(array.shape(array.ndim() == 1 ? 0 : -2), 1));
    return Nd.where(
        lower ? diagonals.lessEqual(offset) : diagonals.greaterEqual(offset),
        array,
        Nd.zeros(array.dtype()));
  }

  /** The row and the column of each element of a triangle. */
  public static List<NdArray> triangleIndices(long rows, long columns, long offset, boolean lower) {
    NdArray inside = triangle(Nd.ones(DType.BOOL, rows, columns), offset, lower);
    return List.of(
        Forms.filter(Forms.positions(rows, 1), inside),
        Forms.filter(Forms.positions(columns), inside));
  }
}
