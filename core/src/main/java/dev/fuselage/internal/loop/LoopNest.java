package dev.fuselage.internal.loop;

import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Three loops around a function. Extents and offsets are arguments, so this is all that generated
 * code depends on.
 *
 * <pre>
 * for each row:
 *   for each lane:
 *     load the totals
 *     for each term:
 *       outputs, totals = function(inputs, totals)
 *     store the totals
 * </pre>
 *
 * A map has no totals and one term. A reduction has no outputs, and a scan has both.
 *
 * @param operands how the inputs, then the outputs, then the totals are reached
 * @param terms their number, or {@link Stepping#ANY} if that is an argument
 */
public record LoopNest(
    ScalarFunction function, List<Stepping> operands, int totalCount, int terms) {
  public static LoopNest map(ScalarFunction function, List<Stepping> operands) {
    return new LoopNest(function, operands, 0, 1);
  }

  public boolean isMap() {
    return totalCount == 0;
  }

  public int inputCount() {
    return function.parameters().size() - totalCount;
  }

  public int outputCount() {
    return function.results().size() - totalCount;
  }

  public int operandOfParameter(int index) {
    return index < inputCount() ? index : index + outputCount();
  }

  public int operandOfResult(int index) {
    return inputCount() + index;
  }

  public ScalarType typeOf(int operand) {
    return operand < inputCount()
        ? function.parameters().get(operand)
        : function.resultTypes().get(operand - inputCount());
  }

  /** The same loops around a function of the same types. */
  public LoopNest with(ScalarFunction other) {
    return new LoopNest(other, operands, totalCount, terms);
  }

  /**
   * Whether vector code can reach every operand, given which other steps its loads can take. A map
   * can also store backwards.
   */
  public boolean hasVectorSteps(BiPredicate<ScalarType, Long> loadsStrided) {
    for (int i = 0; i < operands.size(); i++) {
      Stepping stepping = operands.get(i);
      long step = stepping.perLane();
      if (step != 1
          && !stepping.isPosition()
          && !(i < inputCount() && step == 0)
          && !((i < inputCount() || (isMap() && step == -1))
              && loadsStrided.test(typeOf(i), step))) {
        return false;
      }
    }
    return true;
  }

  /** For each instruction, whether it can be computed once for a whole row. */
  public boolean[] invariants() {
    return function.dependsOnlyOn(index -> index < inputCount() && operands.get(index).isFixed());
  }

  // Written out because a record's own methods are linked on first use, which delays first results.
  @Override
  public boolean equals(Object other) {
    return other instanceof LoopNest that
        && function.equals(that.function)
        && operands.equals(that.operands)
        && totalCount == that.totalCount
        && terms == that.terms;
  }

  @Override
  public int hashCode() {
    return (function.hashCode() * 31 + operands.hashCode()) * 31 + totalCount + terms;
  }
}
