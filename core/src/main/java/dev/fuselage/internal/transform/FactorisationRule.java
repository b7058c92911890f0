package dev.fuselage.internal.transform;

import dev.fuselage.Axes;
import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.transform.algorithm.Derivative;
import dev.fuselage.internal.transform.algorithm.FactorisationDerivatives;
import dev.fuselage.internal.transform.algorithm.Linear;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A factorisation, where a matrix that a selection has passed over adds no NaN. */
final class FactorisationRule extends AlgorithmRule {
  private final Factorisation work;

  FactorisationRule(Factorisation work) {
    this.work = work;
  }

  @Override
  WholeArrays operandsOf(Step step) {
    return WholeArrays.byBits(work.complexOperands(), step.reads().size());
  }

  @Override
  WholeArrays resultsOf(Step step) {
    return WholeArrays.byBits(work.complexResults(), step.outputs().size());
  }

  @Override
  Derivative derivative(Step step, List<NdArray> operands, List<NdArray> results) {
    return FactorisationDerivatives.of(
        work.kind(),
        operands,
        results,
        (result, count, period) ->
            resultsOf(step)
                .fieldNumbersOf(result)
                .allMatch(field -> step.needsOnlyFirst(field, count, period)),
        step.masking() != Masking.NONE);
  }

  /** Some read one triangle alone, or give one. */
  @Override
  public Masking masking(Step step) {
    return switch (work.kind()) {
      case LOWER_SOLVE, UPPER_SOLVE, CHOLESKY, HERMITIAN_EIGEN, QR -> Masking.UNREAD;
      default -> Masking.NONE;
    };
  }

  @Override
  public List<@Nullable NdArray> tangents(Step step, List<@Nullable NdArray> given) {
    UnaryOperator<NdArray> clean = cleaner(step, given);
    List<@Nullable NdArray> tangents = new ArrayList<>();
    for (NdArray tangent : super.tangents(step, given)) {
      tangents.add(tangent == null ? null : clean.apply(tangent));
    }
    return tangents;
  }

  @Override
  public List<Contribution> cotangents(Step step, List<@Nullable NdArray> given) {
    UnaryOperator<NdArray> clean = cleaner(step, given);
    return super.cotangents(step, given).stream()
        .map(term -> step.contribution(term.operand(), clean.apply(term.values())))
        .toList();
  }

  /** Clears NaN from the matrices whose given derivatives are all zero. */
  private static UnaryOperator<NdArray> cleaner(Step step, List<@Nullable NdArray> given) {
    if (step.masking() == Masking.NONE) {
      return UnaryOperator.identity();
    }
    NdArray isIdle =
        given.stream()
            .<NdArray>flatMap(Stream::ofNullable)
            .map(derivative -> derivative.equal(0).all(Axes.of(-2, -1).keepDims()))
            .reduce(NdArray::logicalAnd)
            .orElseThrow();
    return derivative -> Linear.zeroForNaN(derivative, isIdle);
  }
}
