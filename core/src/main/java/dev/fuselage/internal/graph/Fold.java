package dev.fuselage.internal.graph;

import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.List;

/**
 * How a reduction or a scan makes each of its results.
 *
 * @param finish takes the combined tuple and then the {@code counts}, and returns the fields of the
 *     result: a mean divides here, and an argmax drops the value
 * @param counts I64 arguments, which are not constants so that another size compiles nothing new
 */
public record Fold(Combiner combiner, ScalarFunction finish, List<Long> counts) {

  /** The fold whose result is the combined tuple itself. */
  public static Fold of(Combiner combiner) {
    return new Fold(combiner, ScalarFunction.identity(combiner.types()), List.of());
  }

  /**
   * As {@code equals}, which for a record is linked on first use, and would delay a first result.
   */
  public boolean isLike(Fold other) {
    return combiner.function().equals(other.combiner.function())
        && combiner.identity().equals(other.combiner.identity())
        && combiner.associative() == other.combiner.associative()
        && finish.equals(other.finish)
        && counts.equals(other.counts);
  }

  public boolean hasEffect() {
    return combiner.function().hasEffect() || finish.hasEffect();
  }
}
