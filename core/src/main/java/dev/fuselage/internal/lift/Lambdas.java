package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Settings;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.ufunc.Captures;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.internal.ufunc.UncompiledLambdaException;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the function of a lambda, lifting each only once, and decides what happens if it has none.
 */
public final class Lambdas {
  private Lambdas() {}

  /** The values of {@code FUSELAGE_FALLBACK}. */
  private enum Fallback {
    WARN,
    FAIL
  }

  /** A lambda at one call of an operation. */
  public record Bound(Overload overload, ElementCodec<?> result) {}

  /** The results of a lambda, and the class that they have. */
  public record Mapped(NdArray array, ElementCodec<?> codec) {}

  /** Reads what a lambda with a result captures now. */
  public static Bound bind(Object lambda, Use use) {
    Reading reading = read(lambda, use);
    return reading.lifted() instanceof Refusal refusal
        ? plain(lambda, use, permit(lambda, refusal))
        : compiled(use, reading);
  }

  /**
   * The same for the body of a parallel loop; null if that has to run as plain Java.
   *
   * @param extents how many values each of its parameters takes
   */
  public static @Nullable BoundLoop bindLoop(Object lambda, Use use, long... extents) {
    Reading reading = read(lambda, use);
    if (!(reading.lifted() instanceof Lifted.Body body)) {
      permit(lambda, (Refusal) reading.lifted());
      return null;
    }
    if (Aliases.among(body.tables(), reading) instanceof Refusal refusal) {
      permit(lambda, refusal);
      return null;
    }
    for (Update update : body.updates()) {
      if (update.isShared(extents, reading) && !Variants.of(lambda).hasWarnedOf(Update.class)) {
        Variants.of(lambda).warnOnce(Update.class, update.warning());
      }
    }
    return new BoundLoop(body.loop(), reading);
  }

  /** The lambda's result at each position of some vectors of one length. */
  public static Mapped map(Object lambda, Use use, List<NdArray> operands) {
    Reading reading = read(lambda, use);
    Bound bound;
    if (reading.lifted() instanceof Refusal refusal) {
      String reason = permit(lambda, refusal);
      if (UntypedResults.isVague(typeOf(lambda, use.face()).returnType())) {
        return UncompiledLambdaException.ifTraced(
            reason, () -> UntypedResults.collect(lambda, use, operands, reason));
      }
      bound = plain(lambda, use, reason);
    } else {
      bound = compiled(use, reading);
    }
    return new Mapped(bound.overload().map(operands), bound.result());
  }

  /** How often a lambda has been lifted since the JVM started. */
  public static long liftedCount() {
    return Variant.liftedCount();
  }

  /** How often a lambda has been serialized since the JVM started. */
  public static long serializedCount() {
    return SerializedLambdas.count();
  }

  /**
   * The types that a lambda's parameters and result were given, or those of its interface if it
   * does not say.
   */
  public static MethodType typeOf(Object lambda, Class<?> face) {
    if (LambdaClass.of(lambda) instanceof LambdaClass known) {
      return known.instantiatedType();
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

  private static Reading read(Object lambda, Use use) {
    Object[] roots = rootsOf(lambda, use);
    return Variants.of(lambda).read(use, roots);
  }

  private static Object[] rootsOf(Object lambda, Use use) {
    Object[] roots = new Object[1 + use.parameters().size()];
    roots[0] = requireNonNull(lambda, "the lambda is null");
    for (int i = 1; i < roots.length; i++) {
      roots[i] = use.parameters().get(i - 1);
    }
    return roots;
  }

  /** Says that the lambda runs as plain Java, unless that is forbidden, and gives the reason. */
  private static String permit(Object lambda, Refusal refusal) {
    String reason = refusal.describe();
    if (Settings.choice("FALLBACK", Fallback.WARN) == Fallback.FAIL) {
      throw new UnsupportedOperationException(
          reason + "; FUSELAGE_FALLBACK=fail forbids running it as plain Java");
    }
    Variants.of(lambda).warnOnce(reason, reason + "; it runs as plain Java on one thread");
    return reason;
  }

  private static Bound plain(Object lambda, Use use, String reason) {
    ElementCodec<?> result = use.result() != null ? use.result() : declaredResult(lambda, use);
    PlainJava plain = new PlainJava(use, result, List.of(rootsOf(lambda, use)));
    return bound(
        use,
        result,
        plain.function(),
        new Captures(List.of(), List.of(), new Captures.PlainJava(reason, plain)));
  }

  private static Bound compiled(Use use, Reading reading) {
    Lifted.Mapping mapping = (Lifted.Mapping) reading.lifted();
    return bound(use, mapping.result(), mapping.function(), reading.captures());
  }

  private static Bound bound(
      Use use, ElementCodec<?> result, ScalarFunction function, Captures captures) {
    return new Bound(new Overload(use.dtypes(), result.dtype(), function, captures), result);
  }

  /** Without the bytecode's word for it, numbers of mixed types are doubles. */
  private static ElementCodec<?> declaredResult(Object lambda, Use use) {
    Class<?> type = typeOf(lambda, use.face()).returnType();
    return type == Number.class ? ElementCodec.of(Double.class) : ElementCodec.of(type);
  }
}
