package dev.fuselage.internal.lift;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.ParallelLoop;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lambda, lifted for one use and for the kinds of value that it captured then. It serves every
 * call that it can {@link #read}.
 *
 * @param classes those of the elements and of the captured objects, which it keeps loaded
 */
record Variant(
    Use use,
    Route route,
    Reading.Places places,
    Set<Class<?>> classes,
    Lifted lifted,
    boolean usesText,
    PlainLoops plainLoops) {
  private static final LongAdder LIFTED = new LongAdder();

  static Variant lift(Use use, Object[] roots) {
    LIFTED.increment();
    Source.Reader reader = new Source.Reader(roots);
    Set<Lifting.Lesson> lessons = new HashSet<>();
    while (true) {
      Lifting lifting = new Lifting(new FunctionBuilder(), reader, lessons);
      try {
        return of(use, lifting, attempt(lifting, use, reader));
      } catch (Lifting.Retry _) {
        // The attempt has added a lesson, which the next one heeds.
      } catch (Unliftable unliftable) {
        return of(use, lifting, unliftable.refusal());
      }
    }
  }

  static long liftedCount() {
    return LIFTED.sum();
  }

  /** What the lambda reaches at a call, or null if that call needs another variant. */
  @Nullable Reading read(Use call, Object[] roots) {
    return call.erasesTo(use) && route.follow(roots) instanceof Object[] values
        ? new Reading(lifted, places, values, usesText, plainLoops)
        : null;
  }

  private static Variant of(Use use, Lifting lifting, Lifted lifted) {
    Surroundings outside = lifting.surroundings;
    Set<Class<?>> classes = new HashSet<>(outside.classes);
    use.codecs().forEach(codec -> classes.add(codec.javaClass()));
    if (use.result() != null) {
      classes.add(use.result().javaClass());
    }
    List<Source> scalars = List.of();
    List<Source> tables = List.of();
    if (lifted instanceof Lifted.Compiled compiled) {
      scalars = compiled.scalars();
      tables = compiled.tables().stream().map(Tables.Entry::source).toList();
    }
    Route route =
        new Route(outside.kinds, Stream.concat(scalars.stream(), tables.stream()).toList());
    return new Variant(
        use.erased(),
        route,
        Reading.Places.of(route, scalars, tables),
        classes,
        lifted,
        lifted instanceof Lifted.Compiled && lifting.strings.areUsed(),
        new PlainLoops());
  }

  private static Lifted attempt(Lifting lifting, Use use, Source.Reader reader) {
    State state =
        new State(
            lifting.strings,
            Guard.of(lifting.builder.constant(true)),
            new Symbol[0],
            List.of(),
            Map.of());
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
          : ofFunction(
              lifting, use, state, Primitives.adapt(resultOf(use, state), returned, Object.class));
    } catch (Unliftable refusal) {
      throw refusal.at(lifting.place());
    }
  }

  /** Only the sign of a comparator's result counts. */
  private static Symbol resultOf(Use use, State state) {
    Symbol result = state.pop();
    return use.face() == Comparator.class ? new Symbol.Scalar(Primitives.signed(result)) : result;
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
    return new Lifted.Body(
        new ParallelLoop(function),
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
    return new Lifted.Mapping(
        function,
        result.withoutLabels(),
        List.copyOf(lifting.surroundings.scalars.keySet()),
        tables);
  }
}
