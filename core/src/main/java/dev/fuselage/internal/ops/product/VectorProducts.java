package dev.fuselage.internal.ops.product;

import dev.fuselage.Axes;
import dev.fuselage.ConvolveMode;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Shapes;
import java.util.ArrayList;
import java.util.List;

/** Convolutions and cross products. */
public final class VectorProducts {
  private VectorProducts() {}

  public static NdArray convolve(NdArray a, NdArray b, ConvolveMode mode) {
    for (NdArray operand : List.of(a, b)) {
      if (operand.ndim() > 1 || operand.size() == 0) {
        throw new IllegalArgumentException(
            "a convolution takes vectors that are not empty, unlike shape "
                + Shapes.format(operand.shape()));
      }
    }
    NdArray signal = (a.size() >= b.size() ? a : b).ravel();
    NdArray filter = (a.size() >= b.size() ? b : a).ravel();
    long spare = filter.size() - 1;
    long[] padding =
        switch (mode) {
          case FULL -> new long[] {spare, spare};
          case SAME -> new long[] {spare - spare / 2, spare / 2};
          case VALID -> new long[] {0, 0};
        };
    NdArray windows =
        Nd.slidingWindowView(Nd.pad(signal, new long[][] {padding}, 0), filter.size());
    // Padding times an infinite weight would be NaN, so it is masked, not merely zero.
    NdArray starts = Nd.arange(windows.shape(0)).sub(padding[0]).reshape(-1, 1);
    NdArray places = starts.add(Nd.arange(filter.size()));
    NdArray products = windows.mul(Nd.flip(filter));
    if (mode != ConvolveMode.VALID
        && (products.dtype().isFloat() || products.dtype().isComplex())) {
      products =
          Nd.where(places.greaterEqual(0).logicalAnd(places.less(signal.size())), products, 0);
    }
    return products.sum(Axes.of(1), products.dtype());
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
