package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import java.util.function.UnaryOperator;

/** A linear function of an array, with its transpose. */
record LinearMap(UnaryOperator<NdArray> forward, UnaryOperator<NdArray> backward) {
  NdArray apply(NdArray tangent) {
    return forward.apply(tangent);
  }

  NdArray transpose(NdArray cotangent) {
    return backward.apply(cotangent);
  }
}
