package dev.fuselage.internal.transform.algorithm;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Recurrence;
import dev.fuselage.internal.ops.filter.LinearFilter;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ops.shape.Windows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Recurrence} says that a * y = b * x + z, where * is a convolution, z is the initial
 * state, and what the sums leave over past the last sample is the final state.
 *
 * @param isMasked whether a cotangent of zero must survive a sample that is not finite
 */
public record FilterDerivative(int axis, List<NdArray> operands, NdArray y, boolean isMasked)
    implements Derivative.TwoWay {
  @Override
  public List<@Nullable NdArray> tangents(List<@Nullable NdArray> ofOperands) {
    NdArray rest = Linear.zerosLike(state());
    List<List<NdArray>> terms = new ArrayList<>();
    if (ofOperands.get(0) != null || ofOperands.get(1) != null) {
      NdArray dx = Linear.orZeros(ofOperands.get(0), x());
      terms.add(LinearFilter.recur(axis, dx, Linear.orZeros(ofOperands.get(1), rest), b(), a()));
    }
    if (ofOperands.get(2) instanceof NdArray db) {
      terms.add(LinearFilter.recur(axis, x(), rest, db, a()));
    }
    if (ofOperands.get(3) instanceof NdArray da) {
      terms.add(LinearFilter.recur(axis, y, rest, asFeedback(da), a()));
    }
    return Linear.listOf(
        Linear.sum(terms.stream().map(List::getFirst).toArray(NdArray[]::new)),
        Linear.sum(terms.stream().map(List::getLast).toArray(NdArray[]::new)));
  }

  @Override
  public List<@Nullable NdArray> cotangents(List<@Nullable NdArray> ofResults) {
    NdArray ofSums = ofSums(Linear.orZeros(ofResults.get(0), y), ofResults.get(1));
    NdArray later = Windows.sliding(ofSums, new long[] {tapCount()}, Axes.of(axis));
    NdArray taps = sharesTaps() ? b() : Nd.expandDims(b(), -1).swapaxes(axis, -1);
    return Linear.listOf(
        later.mul(Linear.conjugate(taps)).sum(-1),
        AxisMoves.range(ofSums, axis, 0, state().shape(axis)),
        correlation(later, x()),
        asFeedback(correlation(later, y)));
  }

  /** The cotangent of the sum at each time, the final state's included: the feedback, backwards. */
  private NdArray ofSums(NdArray ofOutput, @Nullable NdArray ofState) {
    NdArray rest = Linear.zerosLike(state());
    NdArray feedback = Linear.conjugate(a());
    NdArray start =
        ofState == null
            ? rest
            : LinearFilter.recur(
                    axis, Nd.flip(ofState, axis), rest, feedback.neg(), Linear.zerosLike(feedback))
                .getLast();
    NdArray passing = isFirstTap().astype(y.dtype()).broadcastTo(a().shape());
    NdArray backwards =
        LinearFilter.recur(axis, Nd.flip(ofOutput, axis), start, passing, feedback).getFirst();
    return Nd.concatenate(List.of(Nd.flip(backwards, axis), Linear.orZeros(ofState, rest)), axis);
  }

  private NdArray correlation(NdArray later, NdArray samples) {
    NdArray products = later.mul(Nd.expandDims(Linear.conjugate(samples), -1));
    NdArray terms = isMasked ? Linear.zeroForNaN(products, later.equal(0)) : products;
    return sharesTaps()
        ? terms.sum(Axes.of(IntStream.range(0, samples.ndim()).toArray()))
        : terms.sum(Axes.of(axis).keepDims()).swapaxes(axis, -1).squeeze(-1);
  }

  /** The taps of a are subtracted, but for the first, which is not read. */
  private NdArray asFeedback(NdArray taps) {
    return Nd.where(isFirstTap(), 0, taps.neg());
  }

  private NdArray isFirstTap() {
    NdArray isFirst = Forms.positions(tapCount()).equal(0);
    return sharesTaps() ? isFirst : AxisMoves.withTrailingAxes(isFirst, y.ndim() - 1 - axis);
  }

  private long tapCount() {
    return state().shape(axis) + 1;
  }

  private boolean sharesTaps() {
    return a().ndim() == 1;
  }

  private NdArray x() {
    return operands.get(0);
  }

  private NdArray state() {
    return operands.get(1);
  }

  private NdArray b() {
    return operands.get(2);
  }

  private NdArray a() {
    return operands.get(3);
  }
}
