package dev.fuselage.internal.transform.batch;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.DType;
import java.util.function.BinaryOperator;

/** A matrix product in which a derivative's zeros hide the other factor's NaNs and infinities. */
public final class MaskedMatmul {
  private MaskedMatmul() {}

  /**
   * The factor is cleaned apart from the derivative, so that a batch's examples still share it.
   *
   * @param isUsed where the derivative is not zero, for each of its lines or for all at once
   * @param isLeft whether the derivative is on the left
   */
  public static NdArray of(NdArray derivative, NdArray isUsed, NdArray factor, boolean isLeft) {
    BinaryOperator<NdArray> times = (d, f) -> isLeft ? d.matmul(f) : f.matmul(d);
    NdArray isFinite = factor.isfinite();
    NdArray spoilers =
        times.apply(isUsed.astype(DType.FLOAT32), isFinite.logicalNot().astype(DType.FLOAT32));
    return times
        .apply(derivative, Nd.where(isFinite, factor, 0))
        .mul(Nd.where(spoilers.greater(0), Double.NaN, Nd.ones(factor.dtype())));
  }
}
