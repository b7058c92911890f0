package dev.fuselage.internal.random;

import static dev.fuselage.internal.scalar.ScalarType.F64;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;

/** Finishes in scalar code the few float64 draws that straight arithmetic has left open. */
final class SlowLane {
  /** Stands for a draw that is still open. */
  static final double OPEN = Double.NEGATIVE_INFINITY;

  private final Routine settle;

  /** The body gets arguments of these types, and may loop. */
  SlowLane(String name, List<ScalarType> types, ScalarFunction.Body body) {
    Routine finish = new Routine("random_finish_" + name, ScalarFunction.of(types, body));
    // A routine is a stage of its own, so an open lane sends nothing else back to scalar code.
    FunctionBuilder builder = new FunctionBuilder();
    Value[] arguments = builder.parameters(types).toArray(Value[]::new);
    Value draw = builder.parameter(F64);
    Value settled = builder.rarely(draw.eq(OPEN), draw, finish, arguments);
    this.settle = new Routine("random_settle_" + name, builder.build(List.of(settled)));
  }

  /** The draw, or where that is open what the body gives. It is 0 where it is not wanted. */
  Value settle(Value isWanted, Value draw, List<Value> arguments) {
    List<Value> all = new ArrayList<>(arguments);
    all.add(isWanted.select(draw, draw.like(0)));
    return draw.builder().call(settle, all.toArray(Value[]::new));
  }
}
