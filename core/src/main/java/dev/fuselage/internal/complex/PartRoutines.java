package dev.fuselage.internal.complex;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Builds once the two inlined routines that give the parts of a complex function. */
final class PartRoutines {
  private static final Map<List<Object>, List<Routine>> BUILT = new ConcurrentHashMap<>();

  private PartRoutines() {}

  /** Calls both, on the real and the imaginary part of each argument in turn. */
  static ComplexValue call(
      Routine.Meaning meaning,
      Function<List<ComplexValue>, ComplexValue> body,
      List<ComplexValue> arguments) {
    List<Value> parts = new ArrayList<>();
    for (ComplexValue argument : arguments) {
      parts.addAll(argument.parts());
    }
    List<Object> key = List.of(meaning, parts.getFirst().type());
    if (!BUILT.containsKey(key)) {
      FunctionBuilder own = FunctionBuilder.inlining();
      ComplexValue result = body.apply(ComplexValue.pairs(own.parameters(Value.typesOf(parts))));
      ScalarFunction function = own.build(result.parts());
      String name = "complex ".concat(meaning.toString().toLowerCase(Locale.ROOT));
      BUILT.putIfAbsent(
          key,
          List.of(
              Routine.inlined(name, meaning, function, 0),
              Routine.inlined(name, meaning, function, 1)));
    }
    List<Routine> routines = Objects.requireNonNull(BUILT.get(key));
    FunctionBuilder builder = parts.getFirst().builder();
    Value[] inputs = parts.toArray(new Value[0]);
    return new ComplexValue(
        builder.call(routines.getFirst(), inputs), builder.call(routines.getLast(), inputs));
  }
}
