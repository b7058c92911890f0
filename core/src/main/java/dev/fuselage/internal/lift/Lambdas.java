package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.NdArray;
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

  /** A lambda at one call of an operation; {@code result} is null if it has none. */
  public record Bound(Overload overload, @Nullable ElementCodec<?> result) {}

  /** The results of a lambda, and the class that they have. */
  public record Mapped(NdArray array, ElementCodec<?> codec) {}

  /** Reads what the lambda captures now. */
  public static Bound bind(Object lambda, Use use) {
    Source.Reader reader = new Source.Reader(rootsOf(lambda, use));
    return switch (Variants.of(lambda).find(use, reader)) {
      case Lifted.Compiled compiled ->
          bound(use, compiled.result(), compiled.function(), compiled.captures(reader));
      case Refusal refusal -> plain(lambda, use, permit(lambda, refusal));
    };
  }

  /** The same for the body of a parallel loop over these operands. */
  public static Bound bindLoop(Object body, Use use, List<NdArray> operands) {
    Source.Reader reader = new Source.Reader(rootsOf(body, use));
    Variants variants = Variants.of(body);
    Lifted lifted = variants.find(use, reader);
    if (!(lifted instanceof Lifted.Compiled compiled)) {
      return plain(body, use, permit(body, (Refusal) lifted));
    }
    if (Aliases.among(compiled.tables(), reader) instanceof Refusal refusal) {
      return plain(body, use, permit(body, refusal));
    }
    for (Update update : compiled.updates()) {
      if (!variants.hasWarnedOf(Update.class) && update.isShared(operands, reader)) {
        variants.warnOnce(Update.class, update.warning());
      }
    }
    return bound(use, null, compiled.function(), compiled.captures(reader));
  }

  /** The lambda's result at each position of some vectors of one length. */
  public static Mapped map(Object lambda, Use use, List<NdArray> operands) {
    Source.Reader reader = new Source.Reader(rootsOf(lambda, use));
    Lifted lifted = Variants.of(lambda).find(use, reader);
    Bound bound;
    if (lifted instanceof Lifted.Compiled compiled) {
      bound = bound(use, compiled.result(), compiled.function(), compiled.captures(reader));
    } else {
      String reason = permit(lambda, (Refusal) lifted);
      if (UntypedResults.isVague(typeOf(lambda, use.face()).returnType())) {
        return UntypedResults.collect(lambda, use, operands, reason);
      }
      bound = plain(lambda, use, reason);
    }
    return new Mapped(bound.overload().map(operands), requireNonNull(bound.result()));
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

  private static List<Object> rootsOf(Object lambda, Use use) {
    List<Object> roots = new ArrayList<>(use.parameters());
    roots.addFirst(requireNonNull(lambda, "the lambda is null"));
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
    PlainJava plain = new PlainJava(use, result, rootsOf(lambda, use));
    return bound(
        use,
        result,
        plain.function(),
        new Captures(List.of(), List.of(), new Captures.PlainJava(reason, plain)));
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
