package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** First and second derivatives of functions of one or two arrays. */
final class Checks {
  private Checks() {}

  /** Checks the first and the second against differences, in both modes. */
  static void twice(BiFunction<NdArray, NdArray, NdArray> function, NdArray first, NdArray second) {
    UnaryOperator<List<NdArray>> ofList = x -> List.of(function.apply(x.get(0), x.get(1)));
    Differences.check(ofList, List.of(first, second));
    Differences.check(Differences.gradientOf(ofList), List.of(first, second));
  }

  static UnaryOperator<List<NdArray>> ofList(UnaryOperator<NdArray> function) {
    return x -> List.of(function.apply(x.getFirst()));
  }

  static NdArray gradientOfSum(UnaryOperator<NdArray> function, NdArray at) {
    Derivatives.Derived derived =
        Derivatives.vjp(
            ofList(function), List.of(at), y -> List.of(Nd.onesLike(y.getFirst())), Masking.NONE);
    return Derivatives.orZeros(derived.derivatives().getFirst(), at);
  }
}
