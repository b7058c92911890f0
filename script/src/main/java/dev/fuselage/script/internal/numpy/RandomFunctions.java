package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyObject;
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
      case "seed" ->
          Args.procedure(name, "seed=", a -> shared(a.host()).generator = seeded(a.get("seed")));
      case "rand", "randn" ->
          Args.function(
              name,
              "*shape",
              a ->
                  a.invoke(
                      shared(a.host())
                          .generator
                          .attribute(name.equals("rand") ? "random" : "standard_normal"),
                      a.items("shape").isEmpty() ? Singleton.NONE : a.get("shape")));
      case "randint" -> new Forwarded("integers");
      case "random", "uniform", "normal", "standard_normal", "permutation", "shuffle", "choice" ->
          new Forwarded(name);
      default -> null;
    };
  }

  private static RngValue seeded(Object seed) {
    if (seed instanceof RngValue generator) {
      return generator;
    }
    BigInteger value =
        seed == Singleton.NONE
            ? BigInteger.valueOf(new SplittableRandom().nextLong() >>> 1)
            : Numbers.toBigInteger(seed);
    if (value.signum() < 0 || value.bitLength() > Long.SIZE) {
      throw ErrorClass.VALUE.error("a seed is an integer from 0 to 2**64 - 1, not " + value);
    }
    return new RngValue(Nd.defaultRng(value.longValue()));
  }

  private static Shared shared(Host host) {
    return host.moduleState(Shared.class, Shared::new);
  }

  private record Forwarded(String method) implements PyObject {
    @Override
    public String typeName() {
      return "builtin_function_or_method";
    }

    @Override
    public Object call(Call call) {
      return Values.object(shared(call.host()).generator.attribute(method)).call(call);
    }
  }
}
