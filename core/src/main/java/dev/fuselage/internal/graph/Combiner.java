package dev.fuselage.internal.graph;

import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/**
 * An operator on tuples, for reductions, scans and scatters.
 *
 * @param function takes the earlier tuple and then the later one, and returns their combination
 * @param identity the bits of a tuple that changes nothing. Only an operator that also commutes may
 *     have one, and its operands are then taken in any order. With none, they keep their order and
 *     the operator sees only values from the input.
 * @param associative whether operands may be regrouped; if not, they are folded from the left
 */
public record Combiner(ScalarFunction function, List<Long> identity, boolean associative) {
  public Combiner(ScalarFunction function, List<Long> identity) {
    this(function, identity, true);
  }

  public static Combiner ordered(ScalarFunction function) {
    return new Combiner(function, List.of(), true);
  }

  public static Combiner leftToRight(ScalarFunction function) {
    return new Combiner(function, List.of(), false);
  }

  public boolean commutes() {
    return !identity.isEmpty();
  }

  public List<ScalarType> types() {
    return function.resultTypes();
  }
}
