package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.memory.Settings;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.ufunc.Captures;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Gives the function of a lambda, lifting each only once, and decides what happens if it has none.
 */
public final class Lambdas {
  /**
   * A lambda meets few dtypes and kinds of captured object, unless a program makes them in a loop.
   */
  private static final int MAX_VARIANTS = 32;

  private static final ClassValue<Variants> KNOWN =
      new ClassValue<>() {
        @Override
        protected Variants computeValue(Class<?> lambda) {
          return new Variants();
        }
      };

  private Lambdas() {}

  /** The values of {@code FUSELAGE_FALLBACK}. */
  private enum Fallback {
    WARN,
    FAIL
  }

  /** A lambda at one call of an operation; {@code result} is null if it has none. */
  public record Bound(Overload overload, @Nullable ElementCodec<?> result) {}

  private static final class Variants {
    private final List<Map.Entry<Use, Lifted>> lifted = new CopyOnWriteArrayList<>();
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
  }

  /** Reads what the lambda captures now. */
  public static Bound bind(Object lambda, Use use) {
    List<Object> roots = new ArrayList<>(use.parameters());
    roots.addFirst(requireNonNull(lambda, "the lambda is null"));
    Source.Reader reader = new Source.Reader(roots);
    Variants variants = KNOWN.get(lambda.getClass());
    Lifted lifted = find(variants, lambda, use, reader);
    if (lifted.function() instanceof ScalarFunction function) {
      return bound(use, lifted.result(), function, lifted.captures(reader));
    }
    if (Settings.choice("FALLBACK", Fallback.WARN) == Fallback.FAIL) {
      throw new UnsupportedOperationException(
          lifted.refusal() + "; FUSELAGE_FALLBACK=fail forbids running it as plain Java");
    }
    if (variants.warned.add(lifted.refusal())) {
      System.getLogger("dev.fuselage")
          .log(
              System.Logger.Level.WARNING,
              lifted.refusal() + "; it runs as plain Java on one thread");
    }
    ElementCodec<?> result = use.result() != null ? use.result() : declaredResult(lambda, use);
    return bound(
        use,
        result,
        PlainJava.function(use, result, roots),
        new Captures(List.of(), List.of(), new Captures.PlainJava(lifted.refusal(), roots)));
  }

  /**
   * The types that a lambda's parameters and result were given, or those of its interface if it
   * does not say.
   */
  public static MethodType typeOf(Object lambda, Class<?> face) {
    if (SerializedLambdas.of(lambda) instanceof SerializedLambda described) {
      return MethodType.fromMethodDescriptorString(
          described.getInstantiatedMethodType(), lambda.getClass().getClassLoader());
    }
    var general = new Use(face, List.of(), null).method();
    var own =
        Arrays.stream(lambda.getClass().getMethods())
            .filter(
                method ->
                    method.getName().equals(general.getName())
                        && method.getParameterCount() == general.getParameterCount()
                        && !method.isBridge())
            .findFirst()
            .orElse(general);
    return MethodType.methodType(own.getReturnType(), own.getParameterTypes());
  }

  private static Lifted find(Variants variants, Object lambda, Use use, Source.Reader reader) {
    Use key = use.erased();
    for (Map.Entry<Use, Lifted> variant : variants.lifted) {
      if (variant.getKey().equals(key) && variant.getValue().fits(reader)) {
        return variant.getValue();
      }
    }
    if (variants.lifted.size() >= MAX_VARIANTS) {
      variants.lifted.clear();
    }
    Lifted lifted = Lifted.of(lambda, use, reader);
    variants.lifted.add(Map.entry(key, lifted));
    return lifted;
  }

  private static Bound bound(
      Use use, @Nullable ElementCodec<?> result, ScalarFunction function, Captures captures) {
    return new Bound(
        new Overload(
            use.dtypes(), result == null ? DType.BOOL : result.dtype(), function, captures),
        result);
  }

  /** Without the bytecode's word for it, numbers of mixed types are doubles. */
  private static @Nullable ElementCodec<?> declaredResult(Object lambda, Use use) {
    Class<?> type = typeOf(lambda, use.face()).returnType();
    return type == void.class
        ? null
        : type == Number.class ? ElementCodec.of(Double.class) : ElementCodec.of(type);
  }
}
