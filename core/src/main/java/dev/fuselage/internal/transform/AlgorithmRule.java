package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.graph.Recurrence;
import dev.fuselage.internal.transform.algorithm.Derivative;
import dev.fuselage.internal.transform.algorithm.FilterDerivative;
import dev.fuselage.internal.transform.algorithm.FourierDerivative;
import dev.fuselage.internal.transform.algorithm.Orderings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fits the formula for an algorithm's derivative, which takes whole arrays, to a step. */
abstract class AlgorithmRule implements Rule {
  abstract WholeArrays operandsOf(Step step);

  abstract WholeArrays resultsOf(Step step);

  abstract Derivative derivative(Step step, List<NdArray> operands, List<NdArray> results);

  @Override
  public List<@Nullable NdArray> tangents(Step step, List<@Nullable NdArray> given) {
    List<NdArray> operands = operandsOf(step).join(step.operands());
    Derivative derivative = derivative(step, operands, resultsOf(step).join(step.results()));
    return resultsOf(step).split(derivative.tangents(operandsOf(step).join(given, operands)));
  }

  @Override
  public List<Contribution> cotangents(Step step, List<@Nullable NdArray> given) {
    List<NdArray> results = resultsOf(step).join(step.results());
    return derivative(step, operandsOf(step).join(step.operands()), results)
            instanceof Derivative.TwoWay twoWay
        ? step.contributions(
            operandsOf(step).split(twoWay.cotangents(resultsOf(step).join(given, results))))
        : Rule.super.cotangents(step, given);
  }

  static Rule of(Algorithm.Ordering ordering) {
    return new AlgorithmRule() {
      @Override
      WholeArrays operandsOf(Step step) {
        return WholeArrays.byBits(0, step.reads().size());
      }

      @Override
      WholeArrays resultsOf(Step step) {
        return WholeArrays.alike(1, 1);
      }

      @Override
      Derivative derivative(Step step, List<NdArray> operands, List<NdArray> results) {
        return Orderings.of(ordering, operands, results.getFirst());
      }

      @Override
      public Masking masking(Step step) {
        return ordering instanceof Algorithm.Select ? Masking.UNREAD : Masking.NONE;
      }
    };
  }

  static Rule of(Fourier fourier) {
    return new OfOneDtype(1, 1) {
      @Override
      Derivative derivative(Step step, List<NdArray> operands, List<NdArray> results) {
        return new FourierDerivative(fourier, operands.getFirst(), results.getFirst());
      }
    };
  }

  static Rule of(Recurrence filter) {
    return new OfOneDtype(4, 2) {
      @Override
      Derivative derivative(Step step, List<NdArray> operands, List<NdArray> results) {
        return new FilterDerivative(
            filter.axis(), operands, results.getFirst(), step.masking() != Masking.NONE);
      }
    };
  }

  /** For an algorithm whose operands share a dtype, as do its results. */
  private abstract static class OfOneDtype extends AlgorithmRule {
    private final int operandCount;
    private final int resultCount;

    OfOneDtype(int operandCount, int resultCount) {
      this.operandCount = operandCount;
      this.resultCount = resultCount;
    }

    @Override
    WholeArrays operandsOf(Step step) {
      return WholeArrays.alike(operandCount, step.reads().size());
    }

    @Override
    WholeArrays resultsOf(Step step) {
      return WholeArrays.alike(resultCount, step.outputs().size());
    }
  }
}
