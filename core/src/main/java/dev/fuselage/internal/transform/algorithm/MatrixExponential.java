package dev.fuselage.internal.transform.algorithm;

import static dev.fuselage.internal.ops.linalg.MatrixCall.adjoint;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ops.linalg.Systems;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The exponential of the blocks [A, dA; 0, A] has the tangent in its upper right corner. */
record MatrixExponential(NdArray a) implements Derivative.TwoWay {
  @Override
  public List<@Nullable NdArray> tangents(List<@Nullable NdArray> ofOperands) {
    return Linear.listOf(along(a, Linear.only(ofOperands)));
  }

  @Override
  public List<@Nullable NdArray> cotangents(List<@Nullable NdArray> ofResults) {
    return Linear.listOf(along(adjoint(a), Linear.only(ofResults)));
  }

  private static NdArray along(NdArray a, NdArray direction) {
    // A long direction would cost squarings, and a short one terms. Its length cancels.
    NdArray length = Nd.stopGradient(direction).abs().sum(Matrices.EACH);
    NdArray scale = Nd.where(length.greater(0).logicalAnd(length.isfinite()), length, 1);
    NdArray blocks =
        Nd.concatenate(
            List.of(
                Nd.concatenate(List.of(a, direction.div(scale)), -1),
                Nd.concatenate(List.of(Linear.zerosLike(a), a), -1)),
            -2);
    long order = a.shape(-1);
    NdArray top = Matrices.rows(Systems.exponential(blocks), 0, order);
    return Matrices.columns(top, order, 2 * order).mul(scale);
  }
}
