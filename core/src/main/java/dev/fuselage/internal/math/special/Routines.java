package dev.fuselage.internal.math.special;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds each routine of this package once. Parts of a function are routines too: each is then a
 * stage that all its users share, and a method that is small enough for the JIT.
 */
final class Routines {
  private static final Map<String, Routine> BUILT = new ConcurrentHashMap<>();

  private Routines() {}

  /** The routine of this name, whose parameters all have {@code type}. */
  static Routine of(
      String name,
      Routine.@Nullable Meaning meaning,
      ScalarType type,
      int arity,
      Function<List<Value>, Value> body) {
    if (type != ScalarType.F32 && type != ScalarType.F64) {
      throw new IllegalStateException(name + " is not defined on " + type);
    }
    String typed = String.join("_", name, type.toString());
    // Not computeIfAbsent, because building one routine may ask for another.
    if (!BUILT.containsKey(typed)) {
      FunctionBuilder builder = FunctionBuilder.inlining();
      Value result = body.apply(builder.parameters(Collections.nCopies(arity, type)));
      BUILT.putIfAbsent(typed, new Routine(typed, meaning, builder.build(List.of(result))));
    }
    return Objects.requireNonNull(BUILT.get(typed));
  }

  /** Calls the routine of this name. */
  static Value call(String name, Function<List<Value>, Value> body, Value... arguments) {
    return call(name, null, body, arguments);
  }

  /** Calls one that may have a derivative. */
  static Value call(
      String name,
      Routine.@Nullable Meaning meaning,
      Function<List<Value>, Value> body,
      Value... arguments) {
    Value first = arguments[0];
    return first.builder().call(of(name, meaning, first.type(), arguments.length, body), arguments);
  }

  /** Calls it where {@code rare} holds, in scalar code, and gives {@code usual} elsewhere. */
  static Value rarely(
      Value rare, Value usual, String name, Function<List<Value>, Value> body, Value... arguments) {
    return usual
        .builder()
        .rarely(rare, usual, of(name, null, usual.type(), arguments.length, body), arguments);
  }
}
