package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.derivative.MaskedProducts;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.ufunc.Functions;
import java.util.List;

/** Multiplies derivatives by slopes. */
final class MaskedProduct {
  private MaskedProduct() {}

  /** A zero that a selection made stays zero, whatever the slope. Both are real, of one dtype. */
  static NdArray of(NdArray derivative, NdArray slopes, Masking masking) {
    if (masking == Masking.NONE) {
      return derivative.mul(slopes);
    }
    ScalarType type = DTypes.scalar(slopes.dtype());
    ScalarFunction product =
        Functions.cached(
            List.of("masked product", type),
            () ->
                ScalarFunction.of(
                    List.of(type, type), (_, x) -> List.of(MaskedProducts.of(x.get(0), x.get(1)))));
    return Forms.map(slopes.dtype(), product, List.of(derivative, slopes));
  }
}
