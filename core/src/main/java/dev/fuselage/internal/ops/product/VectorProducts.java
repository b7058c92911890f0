package dev.fuselage.internal.ops.product;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.shape.AxisMoves;
import java.util.ArrayList;
import java.util.List;

/** Products of vectors and matrices, whose other axes are batches. */
public final class VectorProducts {
  private VectorProducts() {}

  public static NdArray vecdot(NdArray a, NdArray b, int axis) {
    if (a.ndim() == 0 || b.ndim() == 0 || a.shape(axis) != b.shape(axis)) {
      throw Products.mismatch("multiply the vectors along axis " + axis + " of", a, b);
    }
    NdArray rows = Nd.expandDims(AxisMoves.toEnd(conjugate(a), axis), -2);
    return matvec(rows, AxisMoves.toEnd(b, axis)).squeeze(-1);
  }

  public static NdArray matvec(NdArray matrices, NdArray vectors) {
    if (matrices.ndim() < 2 || vectors.ndim() == 0 || matrices.shape(-1) != vectors.shape(-1)) {
      throw Products.mismatch("multiply the matrices and vectors in", matrices, vectors);
    }
    return Products.matmul(matrices, Nd.expandDims(vectors, -1)).squeeze(-1);
  }

  public static NdArray vecmat(NdArray vectors, NdArray matrices) {
    if (matrices.ndim() < 2 || vectors.ndim() == 0 || matrices.shape(-2) != vectors.shape(-1)) {
      throw Products.mismatch("multiply the vectors and matrices in", vectors, matrices);
    }
    return Products.matmul(Nd.expandDims(conjugate(vectors), -2), matrices).squeeze(-2);
  }

  /** Unlike the ufunc, this keeps a bool a bool. */
  static NdArray conjugate(NdArray array) {
    return array.dtype().isComplex() ? array.conj() : array;
  }

  public static NdArray cross(NdArray a, NdArray b) {
    for (NdArray operand : List.of(a, b)) {
      if (operand.ndim() == 0 || operand.shape(-1) != 3) {
        throw new IllegalArgumentException(
            "a cross product needs a last axis of 3, unlike shape "
                + Shapes.format(operand.shape()));
      }
    }
    List<NdArray> components = new ArrayList<>();
    for (int axis = 0; axis < 3; axis++) {
      components.add(
          component(a, axis + 1)
              .mul(component(b, axis + 2))
              .sub(component(a, axis + 2).mul(component(b, axis + 1))));
    }
    return Nd.stack(components, -1);
  }

  private static NdArray component(NdArray vectors, int axis) {
    return vectors.slice(Index.ellipsis(), Index.at(axis % 3));
  }
}
