package dev.fuselage.internal.transform;

import dev.fuselage.CustomOperation;
import dev.fuselage.NdArray;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.graph.Custom;
import dev.fuselage.internal.ops.custom.Operation;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.transform.algorithm.Linear;
import dev.fuselage.internal.transform.batch.Batching;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs the derivative that a user gave an operation, or the transpose of the other one. */
final class CustomRule implements Rule {
  /** The operations whose own derivatives this thread is differentiating. */
  private static final ScopedValue<List<Operation>> ENTERED = ScopedValue.newInstance();

  private final Operation operation;
  private final int batchRank;
  private final WholeArrays inputs;
  private final WholeArrays outputs;

  CustomRule(Custom call) {
    this.operation = (Operation) call.code();
    this.batchRank = call.batchRank();
    this.inputs = new WholeArrays(call.operandWidths());
    this.outputs = new WholeArrays(call.resultWidths());
  }

  @Override
  public List<@Nullable NdArray> tangents(Step step, List<@Nullable NdArray> operands) {
    if (operation.jvp() == null) {
      requireTransposable(step, "vjp", outputs.join(step.results()), operation::cotangents);
      return Rule.super.tangents(step, operands);
    }
    List<NdArray> given = inputs.join(step.operands());
    List<NdArray> seeds = Derivatives.orZeros(inputs.join(operands, given), given);
    return outputs.split(derive(step, seeds, operation::tangents));
  }

  @Override
  public List<Contribution> cotangents(Step step, List<@Nullable NdArray> results) {
    if (operation.vjp() == null) {
      requireTransposable(step, "jvp", inputs.join(step.operands()), operation::tangents);
      if (isEntered()) {
        throw new NotDifferentiableException(
            "the jvp of %s applies it to a tangent, and so cannot be transposed; add withVjp"
                .formatted(operation.name()));
      }
      return entering(() -> Rule.super.cotangents(step, results));
    }
    List<NdArray> given = outputs.join(step.results());
    // A user's complex cotangents are the conjugates of those in a pass.
    List<NdArray> seeds = conjugates(Derivatives.orZeros(outputs.join(results, given), given));
    return step.contributions(inputs.split(conjugates(derive(step, seeds, operation::cotangents))));
  }

  private List<NdArray> derive(Step step, List<NdArray> seeds, CustomOperation.Derivative rule) {
    UnaryOperator<List<NdArray>> ofSeeds = ofSeeds(step, rule);
    List<NdArray> plain = ofSeeds.apply(seeds);
    return step.masking() == Masking.BRANCH && !isEntered()
        ? withoutNaNOfBranches(plain, ofSeeds, seeds)
        : plain;
  }

  /** The rule at the step's inputs and outputs. */
  private UnaryOperator<List<NdArray>> ofSeeds(Step step, CustomOperation.Derivative rule) {
    List<NdArray> values = Lists.concat(inputs.join(step.operands()), outputs.join(step.results()));
    int inputCount = inputs.widths().size();
    UnaryOperator<List<NdArray>> ofAll =
        forEachExample(
            all ->
                rule.apply(
                    all.subList(0, inputCount),
                    all.subList(inputCount, values.size()),
                    all.subList(values.size(), all.size())),
            batchRank);
    return seeds -> ofAll.apply(Lists.concat(values, seeds));
  }

  /**
   * A user's products know nothing of branches that were not taken. But a linear function is its
   * own derivative, and the rules that give that one do.
   */
  private List<NdArray> withoutNaNOfBranches(
      List<NdArray> plain, UnaryOperator<List<NdArray>> ofSeeds, List<NdArray> seeds) {
    List<@Nullable NdArray> guarded;
    try {
      guarded =
          entering(() -> Derivatives.jvp(ofSeeds, seeds, seeds, Masking.BRANCH).derivatives());
    } catch (NotDifferentiableException opaque) {
      return plain;
    }
    List<NdArray> clean = new ArrayList<>();
    for (NdArray term : plain) {
      clean.add(
          guarded.get(clean.size()) instanceof NdArray other
              ? Linear.zeroForNaN(term, other.equal(0))
              : term);
    }
    return clean;
  }

  private static UnaryOperator<List<NdArray>> forEachExample(
      UnaryOperator<List<NdArray>> function, int rank) {
    if (rank == 0) {
      return function;
    }
    return arguments -> {
      BitSet all = new BitSet();
      all.set(0, arguments.size());
      return Batching.vmap(forEachExample(function, rank - 1), arguments, all);
    };
  }

  /** A rule that gives a slope and forgets its seeds would have a transpose of zeros. */
  private void requireTransposable(
      Step step, String mode, List<NdArray> likeSeeds, CustomOperation.Derivative rule) {
    if (operation.jvp() == null && operation.vjp() == null) {
      throw new NotDifferentiableException(
          operation.name() + " has no derivative; give it one by withJvp or withVjp");
    }
    TracedFunction traced = TracedFunction.of(likeSeeds, ofSeeds(step, rule));
    for (NdArray result : traced.results()) {
      if (result.size() > 0
          && !traced.dependsOnParameters(Fields.nodeOf(result))
          && (ArrayHandle.of(result).isSymbolic() || result.any().toBoolean())) {
        throw new NotDifferentiableException(
            "the %s of %s must be linear in its seeds, but gives an array that ignores them"
                .formatted(mode, operation.name()));
      }
    }
  }

  private boolean isEntered() {
    return ENTERED.orElse(List.of()).contains(operation);
  }

  private <T> T entering(Supplier<T> work) {
    return ScopedValue.where(ENTERED, Lists.concat(ENTERED.orElse(List.of()), List.of(operation)))
        .call(work::get);
  }

  private static List<NdArray> conjugates(List<NdArray> arrays) {
    return arrays.stream().map(Linear::conjugate).toList();
  }
}
