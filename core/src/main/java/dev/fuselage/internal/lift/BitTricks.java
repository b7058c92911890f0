package dev.fuselage.internal.lift;

import dev.fuselage.internal.complex.ComplexValue;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.Complex;
import java.util.List;
import java.util.Set;

/**
 * The inlined methods whose code would give a wrong derivative, or none. That code runs as it is,
 * but on detached arguments, and its result is then told what to follow.
 */
final class BitTricks {
  private static final Set<String> STEPPED = Set.of("signum", "ulp", "getExponent", "round");
  private static final Set<String> NUDGED = Set.of("nextUp", "nextDown", "nextAfter");

  private BitTricks() {}

  /** The arguments to inline the method on. */
  static List<Symbol> hide(Calls.Target target, List<Symbol> arguments) {
    if (!isOfMath(target, STEPPED) && !isOfMath(target, NUDGED)) {
      return arguments;
    }
    return arguments.stream()
        .<Symbol>map(argument -> new Symbol.Scalar(Primitives.valueOf(argument).detached()))
        .toList();
  }

  /** Gives its derivative to the result, which is on the stack. */
  static void mend(Calls.Target target, List<Symbol> arguments, State state) {
    if (isOfMath(target, NUDGED)) {
      follow(Primitives.valueOf(arguments.getFirst()), state);
    } else if (target.owner() == Complex.class && target.name().equals("abs")) {
      List<Value> parts =
          state.partsOf(arguments.getFirst()).stream().map(Primitives::valueOf).toList();
      follow(ComplexValue.pairs(parts).getFirst().abs(), state);
    }
  }

  private static void follow(Value smooth, State state) {
    state.push(Primitives.valueOf(state.pop()).following(smooth));
  }

  private static boolean isOfMath(Calls.Target target, Set<String> names) {
    return target.owner() == Math.class && names.contains(target.name());
  }
}
