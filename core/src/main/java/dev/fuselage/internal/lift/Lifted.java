package dev.fuselage.internal.lift;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Captures;
import dev.fuselage.type.DType;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of lifting, which holds no captured value and serves every call that it {@link
 * #fits}.
 *
 * @param function null if the lambda cannot be lifted, for the reason in {@code refusal}
 * @param result null if it has none
 */
record Lifted(
    Map<Source, Object> kinds,
    List<Source> scalars,
    List<Source> tables,
    @Nullable ScalarFunction function,
    @Nullable ElementCodec<?> result,
    String refusal) {
  static Lifted of(Object lambda, Use use, Source.Reader reader) {
    Set<Lifting.Lesson> lessons = new HashSet<>();
    while (true) {
      Lifting lifting = new Lifting(new FunctionBuilder(), reader, lessons);
      try {
        return attempt(lifting, use);
      } catch (Lifting.Retry _) {
        // The attempt has added a lesson, which the next one heeds.
      } catch (Unliftable refusal) {
        return new Lifted(
            lifting.surroundings.kinds,
            List.of(),
            List.of(),
            null,
            null,
            refusal.describe(lambda.getClass()));
      }
    }
  }

  /**
   * Kinds were recorded in the order in which they were found, so a source is followed only if it
   * is still there.
   */
  boolean fits(Source.Reader reader) {
    for (Map.Entry<Source, Object> kind : kinds.entrySet()) {
      if (!kind.getValue().equals(Surroundings.kindOf(reader.read(kind.getKey())))) {
        return false;
      }
    }
    return true;
  }

  Captures captures(Source.Reader reader) {
    List<NdArray> values = new ArrayList<>(scalars.size());
    for (Source source : scalars) {
      Object value = reader.read(source, Object.class);
      values.add(
          value instanceof NdArray traced
              ? traced
              : Forms.constant(DType.of(value.getClass()), Primitives.bitsOf(value)));
    }
    return new Captures(
        values, tables.stream().map(source -> reader.read(source, NdArray.class)).toList(), null);
  }

  private static Lifted attempt(Lifting lifting, Use use) {
    State state =
        new State(Guard.of(lifting.builder.constant(true)), new Symbol[0], List.of(), Map.of());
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
    Class<?> returned = use.method().getReturnType();
    MethodTypeDesc type =
        MethodType.methodType(returned, declared).describeConstable().orElseThrow();
    if (!new Calls(lifting)
        .call(
            new Calls.Target(use.face(), use.method().getName(), type, Calls.Dispatch.VIRTUAL),
            arguments,
            state,
            true)) {
      throw new Unliftable("never returns");
    }
    Symbol value =
        returned == void.class ? null : Primitives.adapt(state.pop(), returned, Object.class);
    ElementCodec<?> result = value == null || use.result() != null ? use.result() : codecOf(value);
    ScalarFunction function =
        lifting.builder.build(
            value == null || result == null ? List.of() : Elements.write(state, result, value));
    if (value != null && function.writes()) {
      throw new Unliftable("writes to an array, which only the body of a parallel loop can");
    }
    Surroundings outside = lifting.surroundings;
    return new Lifted(
        outside.kinds,
        List.copyOf(outside.scalars.keySet()),
        List.copyOf(outside.tables.keySet()),
        function,
        result,
        "");
  }

  private static ElementCodec<?> codecOf(Symbol value) {
    if (value == Symbol.Null.NULL) {
      throw new Unliftable("returns null");
    }
    return ElementCodec.of(value.type());
  }
}
