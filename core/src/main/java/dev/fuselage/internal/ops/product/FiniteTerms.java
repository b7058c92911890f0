package dev.fuselage.internal.ops.product;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.ops.product.Overlap.Slide;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps NaN and infinity out of a Fourier transform, which would spread them over every result, and
 * finds the results of a convolution that they belong in.
 */
final class FiniteTerms {
  private FiniteTerms() {}

  /** Whether all elements are finite, if that can be told now and cannot change unseen. */
  static boolean areKnownIn(NdArray operand) {
    if (operand.dtype().isInteger() || operand.dtype() == DType.BOOL) {
      return true;
    }
    ArrayHandle array = ArrayHandle.of(operand);
    boolean isAtHand = array.isEvaluated() || array.constantBits().isPresent();
    return isAtHand
        && !Tracing.isActive()
        && !array.wrapsMemory()
        && array.isfinite().all().toBoolean();
  }

  static NdArray orZero(NdArray array) {
    return following(Nd.where(array.isfinite(), array, 0), array);
  }

  /** The {@code values}, with the derivatives of what they stand for. */
  static NdArray following(NdArray values, NdArray original) {
    if (!ArrayHandle.of(original).isSymbolic()) {
      return values;
    }
    DType dtype = original.dtype();
    ScalarFunction.Body body =
        (_, x) ->
            IntStream.range(0, x.size() / 2)
                .mapToObj(i -> x.get(i).following(x.get(x.size() / 2 + i)))
                .toList();
    ScalarFunction function =
        Functions.cached(
            List.of("following", dtype),
            () -> Overload.of(List.of(dtype, dtype), dtype, body).function());
    return Forms.map(dtype, function, List.of(values, original));
  }

  /** Which results have a term that is not finite. */
  static NdArray areMissedBy(Overlap overlap) {
    NdArray bySignal = Nd.logicalNot(overlap.signal().isfinite());
    NdArray byWeights = Nd.logicalNot(overlap.weights().isfinite());
    for (Slide slide : overlap.slides()) {
      bySignal = spread(bySignal, slide, slide.width());
      byWeights = spread(byWeights, slide, slide.length());
    }
    return Nd.logicalOr(bySignal, byWeights);
  }

  /** For each result, whether any of the {@code reach} flags up to its position is set. */
  private static NdArray spread(NdArray flags, Slide slide, long reach) {
    int axis = slide.axis();
    // The position of the latest flag, which past their end stays that of the last.
    long length = flags.shape(axis);
    NdArray positions = along(axis, flags.ndim(), Nd.arange(length));
    NdArray latest = Ufunc.MAXIMUM.accumulate(Nd.where(flags, positions, -reach), axis);
    long end = slide.start() + slide.count();
    long[] shape = flags.shape();
    shape[axis] = Math.max(end - length, 0);
    NdArray beyond = AxisMoves.range(latest, axis, length - 1, length).broadcastTo(shape);
    NdArray wanted =
        AxisMoves.range(Nd.concatenate(List.of(latest, beyond), axis), axis, slide.start(), end);
    return along(axis, flags.ndim(), Nd.arange(slide.start(), end)).sub(wanted).less(reach);
  }

  private static NdArray along(int axis, int rank, NdArray vector) {
    return AxisMoves.withTrailingAxes(vector, rank - 1 - axis);
  }
}
