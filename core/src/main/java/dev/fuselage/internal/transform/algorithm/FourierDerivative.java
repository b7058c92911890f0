package dev.fuselage.internal.transform.algorithm;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.graph.Fourier.Kind;
import dev.fuselage.internal.ops.ComplexParts;
import dev.fuselage.internal.ops.shape.AxisMoves;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A transform is linear, and its adjoint is the opposite one with the same divisor. */
public record FourierDerivative(Fourier fourier, NdArray operand, NdArray result)
    implements Derivative.TwoWay {
  @Override
  public List<@Nullable NdArray> tangents(List<@Nullable NdArray> ofOperands) {
    return Linear.listOf(transform(fourier.kind(), Linear.only(ofOperands), result));
  }

  @Override
  public List<@Nullable NdArray> cotangents(List<@Nullable NdArray> ofResults) {
    NdArray given = Linear.only(ofResults);
    return Linear.listOf(
        switch (fourier.kind()) {
          case FORWARD -> transform(Kind.INVERSE, given, operand);
          case INVERSE -> transform(Kind.FORWARD, given, operand);
          case FROM_REAL -> transform(Kind.TO_REAL, pairsTimes(0.5, given, operand), operand);
          case TO_REAL -> pairsTimes(2, transform(Kind.FROM_REAL, given, operand), result);
        });
  }

  private NdArray transform(Kind kind, NdArray lines, NdArray like) {
    Fourier work = new Fourier(kind, fourier.axis(), fourier.divisor());
    return Forms.call(like.dtype(), like.shape(), work, List.of(lines));
  }

  /** Scales the frequencies that stand for their conjugates too in the signal's spectrum. */
  private NdArray pairsTimes(double factor, NdArray half, NdArray signal) {
    int axis = fourier.axis();
    NdArray frequency =
        AxisMoves.withTrailingAxes(Forms.positions(half.shape(axis)), half.ndim() - 1 - axis);
    NdArray isPair = frequency.greater(0).logicalAnd(frequency.mul(2).less(signal.shape(axis)));
    NdArray weights = Nd.where(isPair, factor, Nd.ones(signal.dtype()));
    return ComplexParts.map(half, part -> part.mul(weights));
  }
}
