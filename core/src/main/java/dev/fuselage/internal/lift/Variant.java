package dev.fuselage.internal.lift;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A lambda, lifted for one use and for the kinds of value that it captured then. It serves every
 * call that it {@link #fits}.
 *
 * @param classes those of the elements and of the captured objects, which it keeps loaded
 */
record Variant(Use use, Map<Source, Object> kinds, Set<Class<?>> classes, Lifted lifted) {
  static Variant lift(Use use, Source.Reader reader) {
    Set<Lifting.Lesson> lessons = new HashSet<>();
    while (true) {
      Lifting lifting = new Lifting(new FunctionBuilder(), reader, lessons);
      try {
        return of(use, lifting.surroundings, attempt(lifting, use, reader));
      } catch (Lifting.Retry _) {
        // The attempt has added a lesson, which the next one heeds.
      } catch (Unliftable unliftable) {
        return of(use, lifting.surroundings, unliftable.refusal());
      }
    }
  }

  /**
   * Kinds were recorded in the order in which they were found, so a source is followed only if it
   * is still there.
   */
  boolean fits(Use erased, Source.Reader reader) {
    if (!use.equals(erased)) {
      return false;
    }
    for (Map.Entry<Source, Object> kind : kinds.entrySet()) {
      if (!kind.getValue().equals(Surroundings.kindOf(reader.read(kind.getKey())))) {
        return false;
      }
    }
    return true;
  }

  private static Variant of(Use use, Surroundings outside, Lifted lifted) {
    Set<Class<?>> classes = new HashSet<>(outside.classes);
    for (Object parameter : use.parameters()) {
      if (parameter instanceof ElementCodec<?> codec) {
        classes.add(codec.javaClass());
      }
    }
    return new Variant(use.erased(), outside.kinds, classes, lifted);
  }

  private static Lifted attempt(Lifting lifting, Use use, Source.Reader reader) {
    State state =
        new State(Guard.of(lifting.builder.constant(true)), new Symbol[0], List.of(), Map.of());
    Class<?> returned = use.method().getReturnType();
    MethodTypeDesc type =
        MethodType.methodType(returned, use.method().getParameterTypes())
            .describeConstable()
            .orElseThrow();
    if (!new Calls(lifting)
        .call(
            new Calls.Target(use.face(), use.method().getName(), type, Calls.Dispatch.VIRTUAL),
            arguments(lifting, use, state),
            state,
            true)) {
      if (!lifting.hasRolledLoop()) {
        throw new Unliftable("never returns").at(lifting.place());
      }
      // As plain Java, no interrupt could end it.
      return returned == void.class
          ? ofAction(lifting, use)
          : ofEndless(lifting, use, reader.read(new Source.Root(0), Object.class));
    }
    try {
      return returned == void.class
          ? ofAction(lifting, use)
          : ofFunction(lifting, use, state, Primitives.adapt(state.pop(), returned, Object.class));
    } catch (Unliftable refusal) {
      throw refusal.at(lifting.place());
    }
  }

  private static List<Symbol> arguments(Lifting lifting, Use use, State state) {
    Class<?>[] declared = use.method().getParameterTypes();
    Iterator<List<Value>> elements =
        use.dtypes().stream()
            .map(dtype -> lifting.builder.parameters(DTypes.element(dtype).types()))
            .toList()
            .iterator();
    List<Symbol> arguments =
        new ArrayList<>(List.of(lifting.surroundings.capture(new Source.Root(0), Object.class)));
    for (int i = 0; i < declared.length; i++) {
      Symbol argument =
          use.parameters().get(i) instanceof ElementCodec<?> codec
              ? Elements.read(lifting, state, codec, elements.next())
              : lifting.surroundings.capture(new Source.Root(i + 1), Object.class);
      arguments.add(Primitives.adapt(argument, Object.class, declared[i]));
    }
    // What an element's constructor has refused does not reach the lambda.
    state.guard = Guard.of(lifting.builder.constant(true));
    return arguments;
  }

  private static Lifted ofAction(Lifting lifting, Use use) {
    ScalarFunction function = lifting.builder.build(List.of());
    return new Lifted.Compiled(
        function,
        null,
        List.copyOf(lifting.surroundings.scalars.keySet()),
        lifting.tables.entries(function),
        Update.in(function, use, lifting.tables.writes()));
  }

  private static Lifted ofFunction(Lifting lifting, Use use, State state, Symbol returned) {
    if (returned == Symbol.Null.NULL) {
      throw new Unliftable("returns null");
    }
    Symbol value =
        returned instanceof Symbol.Mixed mixed
            ? MixedBoxes.promote(mixed, state.guard.value)
            : returned;
    ElementCodec<?> result = use.result() != null ? use.result() : ElementCodec.of(value.type());
    return withResult(lifting, result, Elements.write(state, result.form(), value));
  }

  /** A function whose result is never reached, so that any will do. */
  private static Lifted ofEndless(Lifting lifting, Use use, Object lambda) {
    Class<?> declared = Lambdas.typeOf(lambda, use.face()).returnType();
    Class<?> element = UntypedResults.isVague(declared) ? Double.class : declared;
    ElementCodec<?> result = use.result() != null ? use.result() : ElementCodec.of(element);
    List<Value> zeros =
        DTypes.element(result.dtype()).types().stream()
            .map(type -> lifting.builder.fromBits(type, 0))
            .toList();
    return withResult(lifting, result, zeros);
  }

  private static Lifted withResult(Lifting lifting, ElementCodec<?> result, List<Value> fields) {
    ScalarFunction function = lifting.builder.build(fields);
    List<Tables.Entry> tables = lifting.tables.entries(function);
    for (Tables.Entry table : tables) {
      if (table.isWritten()) {
        return new Refusal(
            table.place(), "writes to an array, which only the body of a parallel loop can");
      }
    }
    return new Lifted.Compiled(
        function, result, List.copyOf(lifting.surroundings.scalars.keySet()), tables, List.of());
  }
}
