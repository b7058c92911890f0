package dev.fuselage.internal.transform;

import dev.fuselage.Axes;
import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.transform.batch.MaskedMatmul;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The product of matrices. */
record MatmulRule() implements Rule {
  @Override
  public List<@Nullable NdArray> tangents(Step step, List<@Nullable NdArray> operands) {
    NdArray left = operands.get(0);
    NdArray right = operands.get(1);
    List<@Nullable NdArray> tangent = Derivatives.nulls(1);
    tangent.set(
        0,
        Derivatives.sum(
            left == null ? null : timesRight(left, step),
            right == null ? null : product(step.operand(0), right, 1, step)));
    return tangent;
  }

  @Override
  public List<Contribution> cotangents(Step step, List<@Nullable NdArray> results) {
    NdArray result = Objects.requireNonNull(results.getFirst());
    if (isConvolution(step)) {
      return ofConvolution(step, result);
    }
    List<Contribution> contributions = new ArrayList<>();
    if (step.isActive(0)) {
      contributions.add(summedOverRepeats(step, 0, result, step.operand(1).swapaxes(-1, -2)));
    }
    if (step.isActive(1)) {
      contributions.add(summedOverRepeats(step, 1, step.operand(0).swapaxes(-1, -2), result));
    }
    return contributions;
  }

  private static NdArray timesRight(NdArray tangent, Step step) {
    return step.masking() == Masking.BRANCH && isConvolution(step)
        ? MaskedProduct.of(tangent.swapaxes(-1, -2), step.operand(1), step.masking())
            .sum(Axes.of(-2).keepDims())
        : product(tangent, step.operand(1), 0, step);
  }

  /** Whether it is a row of weights times sliding windows, which must never be stored. */
  private static boolean isConvolution(Step step) {
    Layout windows = step.reads().get(1).layout();
    int last = windows.rank() - 1;
    return step.operand(0).shape(-2) == 1
        && Math.min(windows.extent(last), windows.extent(last - 1)) > 1
        && windows.stride(last) != 0
        && windows.stride(last) == windows.stride(last - 1);
  }

  private static List<Contribution> ofConvolution(Step step, NdArray result) {
    NdArray terms = MaskedProduct.of(result, step.operand(1), step.masking());
    return step.contributions(
        List.of(
            terms.sum(Axes.of(-1).keepDims()).swapaxes(-1, -2),
            MaskedProduct.of(result, step.operand(0).swapaxes(-1, -2), step.masking())));
  }

  /** An operand that a batch shares gets one long product, and not one for each matrix. */
  private static Contribution summedOverRepeats(Step step, int operand, NdArray a, NdArray b) {
    Layout place = step.reads().get(operand).layout();
    int batch = place.rank() - 2;
    boolean isShared =
        batch > 0
            && IntStream.range(0, batch)
                .allMatch(axis -> place.extent(axis) == 1 || place.stride(axis) == 0);
    if (!isShared) {
      return step.contribution(operand, product(a, b, operand, step));
    }
    long terms = a.size() / a.shape(-2);
    return new Contribution(
        operand,
        place.permute(batch, batch + 1),
        product(
            a.swapaxes(-1, -2).reshape(terms, a.shape(-2)).transpose(),
            b.reshape(terms, b.shape(-1)),
            operand,
            step));
  }

  /**
   * A product of which one side, 0 or 1, is a derivative. The other's NaN or infinity counts for
   * nothing if it meets only a branch's zeros, as a row of missing data does.
   */
  private static NdArray product(NdArray a, NdArray b, int derivativeSide, Step step) {
    if (step.masking() != Masking.BRANCH) {
      return product(a, b);
    }
    boolean isLeft = derivativeSide == 0;
    NdArray derivative = isLeft ? a : b;
    NdArray factor = isLeft ? b : a;
    if (a.shape(-1) == 1) {
      return MaskedProduct.of(derivative, factor, step.masking());
    }
    NdArray isUsed = derivative.notEqual(0).any(Axes.of(isLeft ? -2 : -1).keepDims());
    return MaskedMatmul.of(derivative, isUsed, factor, isLeft);
  }

  /** An outer product is a map, which fuses. */
  private static NdArray product(NdArray a, NdArray b) {
    return a.shape(-1) == 1 ? a.mul(b) : a.matmul(b);
  }
}
