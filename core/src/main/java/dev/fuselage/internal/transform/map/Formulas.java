package dev.fuselage.internal.transform.map;

import dev.fuselage.NdArray;
import dev.fuselage.internal.derivative.LoopPruning;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The results of a derived function, of which some may be absent. Each has a node of its own, which
 * the planner can put where it is wanted, unless they have much work in common.
 */
final class Formulas {
  /** A function of more instructions is not worth repeating for each result. */
  private static final int MOST_REPEATED = 96;

  private final List<Formula> formulas = new ArrayList<>();
  private final List<Boolean> arePresent = new ArrayList<>();

  Formulas(FunctionBuilder builder, List<@Nullable Value> results) {
    List<Value> present = new ArrayList<>();
    for (Value result : results) {
      arePresent.add(result != null);
      if (result != null) {
        present.add(result);
      }
    }
    ScalarFunction function = LoopPruning.of(builder.build(present));
    if (!present.isEmpty()
        && (function.loops() || function.instructions().size() > MOST_REPEATED)) {
      formulas.add(new Formula(function));
    } else {
      IntStream.range(0, present.size()).forEach(i -> formulas.add(Formula.of(function, i)));
    }
  }

  List<@Nullable NdArray> map(long[] space, List<NdArray> operands, List<NdArray> tables) {
    List<NdArray> present = new ArrayList<>();
    formulas.forEach(formula -> present.addAll(formula.map(space, operands, tables)));
    List<@Nullable NdArray> results = new ArrayList<>();
    arePresent.forEach(isPresent -> results.add(isPresent ? present.removeFirst() : null));
    return results;
  }
}
