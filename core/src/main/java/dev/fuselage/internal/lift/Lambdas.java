package dev.fuselage.internal.lift;

import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Settings;
import dev.fuselage.internal.record.Codes;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.Labels;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.ufunc.Captures;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.internal.ufunc.UncompiledLambdaException;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.function.Function;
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

  /**
   * The labels that a lambda's operands must have before it is bound, or null if any will do. They
   * are sorted, and have the lambda's own strings too.
   */
  public static @Nullable Labels labelsFor(Object lambda, Use use) {
    return use.codecs().stream().anyMatch(ElementCodec::hasText)
        ? read(lambda, use).labels(use)
        : null;
  }

  /** Reads what a lambda with a result captures now. */
  public static Bound bind(Object lambda, Use use) {
    Reading reading = read(lambda, use);
    return reading.lifted() instanceof Refusal refusal
        ? plain(lambda, use, reading, permit(lambda, refusal))
        : compiled(use, reading, sharedLabels(use, reading));
  }

  /**
   * The same for the body of a parallel loop; null if that has to run as plain Java.
   *
   * @param extents how many values each of its parameters takes
   */
  public static @Nullable BoundLoop bindLoop(Object lambda, Use use, long... extents) {
    Reading found = read(lambda, use);
    Reading reading = found.coded(sharedLabels(use, found));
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

  /** The lambda's result at each position of some vectors of one length, whatever their labels. */
  public static Mapped map(Object lambda, Use use, List<NdArray> operands) {
    return map(lambda, use, operands, refusal -> permit(lambda, refusal));
  }

  /**
   * The same for a part of a lambda that has been reported to run as plain Java for this reason.
   */
  public static Mapped mapWithin(String reason, Object lambda, Use use, List<NdArray> operands) {
    return map(lambda, use, operands, _ -> reason);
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

  private static Mapped map(
      Object lambda, Use use, List<NdArray> operands, Function<Refusal, String> report) {
    Reading reading = read(lambda, use);
    if (!(reading.lifted() instanceof Refusal refusal)) {
      Labels labels = reading.labels(use);
      Bound bound = compiled(use, reading, labels);
      List<NdArray> coded = new ArrayList<>(operands);
      for (int i = 0; labels != null && i < coded.size(); i++) {
        coded.set(i, Codes.in(labels, coded.get(i), use.codecs().get(i)));
      }
      return new Mapped(bound.overload().map(coded), bound.result());
    }
    String reason = report.apply(refusal);
    if (use.result() == null && UntypedResults.isVague(typeOf(lambda, use.face()).returnType())) {
      return UncompiledLambdaException.ifTraced(
          reason, () -> UntypedResults.collect(new PlainCall(lambda, use), operands, reason));
    }
    Bound bound = plain(lambda, use, reading, reason);
    return new Mapped(bound.overload().map(operands), bound.result());
  }

  private static Reading read(Object lambda, Use use) {
    Object[] roots = use.rootsWith(lambda);
    return Variants.of(lambda).read(use, roots);
  }

  /** Those that {@link #labelsFor} gave, and that the operands have been given. */
  @SuppressWarnings({"ReferenceEquality", "UndefinedEquals"}) // a union keeps labels that have all
  private static @Nullable Labels sharedLabels(Use use, Reading reading) {
    Labels labels = reading.labels(use);
    if (labels != null
        && use.codecs().stream().anyMatch(codec -> codec.hasText() && codec.labels() != labels)) {
      throw new ConcurrentModificationException("a lambda's strings changed while it was read");
    }
    return labels;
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

  private static Bound plain(Object lambda, Use use, Reading reading, String reason) {
    ElementCodec<?> result =
        use.result() != null ? use.result() : declaredResult(lambda, use).withNewLabels();
    PlainJava plain =
        new PlainJava(reason, new PlainCall(lambda, use), result, reading.plainLoops());
    return bound(use, result, plain.function(), new Captures(List.of(), List.of(), plain));
  }

  private static Bound compiled(Use use, Reading reading, @Nullable Labels labels) {
    Lifted.Mapping mapping = (Lifted.Mapping) reading.lifted();
    ElementCodec<?> result =
        labels == null ? mapping.result() : mapping.result().withLabels(labels);
    return bound(use, result, mapping.function(), reading.coded(labels).captures());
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
