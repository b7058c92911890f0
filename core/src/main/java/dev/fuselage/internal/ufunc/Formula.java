package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One row of the table of {@link Builtins}. The result's dtype is that of the body's value.
 *
 * @param takesHalves whether the body sees float16 as it is stored, and not as float32
 */
record Formula(
    int arity,
    Typing typing,
    Function<List<Value>, Value> body,
    @Nullable Neutral neutral,
    boolean takesHalves) {

  static Formula unary(Typing typing, UnaryOperator<Value> body) {
    return new Formula(1, typing, x -> body.apply(x.get(0)), null, false);
  }

  static Formula binary(Typing typing, BinaryOperator<Value> body) {
    return new Formula(2, typing, x -> body.apply(x.get(0), x.get(1)), null, false);
  }

  static Formula ternary(Typing typing, Function<List<Value>, Value> body) {
    return new Formula(3, typing, body, null, false);
  }

  static Formula math(MathFunction function) {
    return new Formula(
        function.arity(), Typing.FLOAT, x -> function.apply(x.toArray(new Value[0])), null, false);
  }

  /** Declares it associative and commutative. */
  Formula commutes(Neutral element) {
    return new Formula(arity, typing, body, element, takesHalves);
  }

  Formula onHalves() {
    return new Formula(arity, typing, body, neutral, true);
  }
}
