package dev.fuselage.script.internal.numpy;

import static java.util.Objects.requireNonNull;

import dev.fuselage.Nd;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Values;
import java.math.BigInteger;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * {@code numpy.random}: {@code default_rng}, and the older functions that share one generator in a
 * run.
 */
final class RandomFunctions {
  private RandomFunctions() {}

  /** The generator that {@code np.random.seed} resets. */
  private static final class Shared {
    private RngValue generator = seeded(Singleton.NONE);
  }

  static @Nullable Object define(String name) {
    return switch (name) {
      case "default_rng" -> Args.function(name, "seed=", a -> seeded(a.get("seed")));
      case "Generator" -> new PyType("numpy.random.Generator", null);
      case "seed" ->
          Args.procedure(name, "seed=", a -> shared(a.host()).generator = seeded(a.get("seed")));
      case "rand", "randn" ->
          Args.function(
              name,
              "*shape",
              a ->
                  a.invoke(
                      method(a.host(), name.equals("rand") ? "random" : "standard_normal"),
                      a.items("shape").isEmpty() ? Singleton.NONE : a.get("shape")));
      case "randint" -> new Forwarded("integers");
      case "uniform" ->
          Args.function(
              name, "low=, high=, size=", a -> shared(a.host()).generator.uniformEitherWay(a));
      case "random_sample", "ranf", "sample" -> new Forwarded("random");
      // The other methods of a generator are older functions too.
      case "integers", "multivariate_hypergeometric", "permuted", "spawn" -> null;
      default ->
          new RngValue(Nd.defaultRng(0)).attribute(name) == null ? null : new Forwarded(name);
    };
  }

  private static RngValue seeded(Object seed) {
    if (seed instanceof RngValue generator) {
      return generator;
    }
    if (Conversions.isOperand(seed) && !Numbers.isNumber(Numbers.unwrap(seed))) {
      throw PythonError.unsupported("a sequence as a seed");
    }
    BigInteger value =
        seed == Singleton.NONE
            ? BigInteger.valueOf(new SplittableRandom().nextLong() >>> 1)
            : Numbers.toBigInteger(seed);
    if (value.signum() < 0) {
      throw ErrorClass.VALUE.error("a seed cannot be negative: " + value);
    }
    if (value.bitLength() > Long.SIZE) {
      throw PythonError.unsupported("a seed beyond 2**64 - 1");
    }
    return new RngValue(Nd.defaultRng(value.longValue()));
  }

  private static Shared shared(Host host) {
    return host.moduleState(Shared.class, Shared::new);
  }

  private static Object method(Host host, String name) {
    return requireNonNull(shared(host).generator.attribute(name));
  }

  private record Forwarded(String name) implements PyObject {
    @Override
    public String typeName() {
      return "builtin_function_or_method";
    }

    @Override
    public Object call(Call call) {
      return Values.object(method(call.host(), name)).call(call);
    }
  }
}
