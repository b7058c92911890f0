package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.function.Function2;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random lambdas give what calling them gives, exceptions included, in both tiers. For a longer
 * search, set the properties {@code lambdas.seed} and {@code lambdas.count}.
 */
class RandomLambdaTest {
  private static final long SEED = Long.getLong("lambdas.seed", 1);
  private static final int COUNT = Integer.getInteger("lambdas.count", 60);

  /** Around whole vectors, strips and tiles. */
  private static final int[] LENGTHS = {1, 7, 16, 17, 65, 129, 257, 1025, 4097};

  private static final double[] REALS = {
    0.0,
    -0.0,
    0.5,
    -0.5,
    1.5,
    2.5,
    -1,
    0.49999999999999994,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    1e300,
    4.9e-324,
    1e-45,
    2147483647.5,
    -2147483648.5,
    0x1p63,
    -1e19,
    3.4028235e38,
    65_504,
    255.9
  };

  private final Random random = new Random(SEED);

  /** Two arguments, and Java's result or exception. */
  private record Call(Object x, Object y, Object outcome) {}

  @Test
  @SuppressWarnings("unchecked") // each method returns a Function2
  void compiledLambdasAgreeWithJava(@TempDir Path folder) throws Exception {
    RandomLambdas generator = new RandomLambdas(random);
    List<RandomLambdas.Lambda> lambdas = Stream.generate(generator::add).limit(COUNT).toList();
    CompiledSource.compile(folder, "Generated", generator.source());
    int compiled = 0;
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      for (RandomLambdas.Lambda lambda : lambdas) {
        var function =
            (Function2<Object, Object, Object>)
                loader.loadClass("Generated").getMethod(lambda.method()).invoke(null);
        compiled += check(lambda, function) ? 1 : 0;
      }
    }
    assertThat(compiled).as("lambdas that were compiled and compared").isGreaterThan(COUNT * 3 / 4);
  }

  /** Tells whether there was a compiled lambda to compare. */
  private boolean check(RandomLambdas.Lambda lambda, Function2<Object, Object, Object> function) {
    List<Call> returning = new ArrayList<>();
    List<Call> throwing = new ArrayList<>();
    int length = LENGTHS[random.nextInt(LENGTHS.length)];
    for (int tries = 0; tries < 3 * length + 200 && returning.size() < length; tries++) {
      Object x = value(lambda.first());
      Object y = value(lambda.second());
      try {
        returning.add(new Call(x, y, function.apply(x, y)));
      } catch (RuntimeException thrown) {
        throwing.add(new Call(x, y, thrown));
      }
    }
    if (returning.isEmpty()) {
      return false;
    }
    for (Device.Simd simd : List.of(Device.Simd.NEVER, Device.Simd.ALWAYS)) {
      String context = "seed " + SEED + ", SIMD " + simd + ":\n" + lambda.text();
      Device device = Device.cpu().withSimd(simd);
      List<Object> results = device.call(() -> zip(returning, function).toList());
      for (int i = 0; i < returning.size(); i++) {
        // As text, because a record's own equals may overlook a difference.
        assertThat(results.get(i))
            .as("%s at %d, %s", returning.get(i), i, context)
            .hasToString(returning.get(i).outcome().toString());
      }
      if (!throwing.isEmpty()) {
        List<Call> calls = new ArrayList<>(returning);
        calls.add(random.nextInt(calls.size()), throwing.getFirst());
        Throwable expected = (Throwable) throwing.getFirst().outcome();
        assertThatThrownBy(() -> device.run(() -> zip(calls, function).eval()), "%s", context)
            .isInstanceOf(expected.getClass())
            // Once the JIT has compiled a throw, Java's own exception may have no message.
            .hasMessageContaining(expected.getMessage() == null ? "" : expected.getMessage());
      }
    }
    return zip(returning, function).explain().fallbacks().isEmpty();
  }

  private static Vec<Object> zip(List<Call> calls, Function2<Object, Object, Object> function) {
    return column(calls, Call::x).zip(column(calls, Call::y), function);
  }

  private static Vec<Object> column(List<Call> calls, Function<Call, Object> argument) {
    return Vec.of(calls.stream().map(argument).toArray());
  }

  private Object value(Class<?> type) {
    long whole =
        switch (random.nextInt(4)) {
          case 0 -> RandomExpressions.EDGES[random.nextInt(RandomExpressions.EDGES.length)];
          case 1 -> random.nextLong() >> random.nextInt(Long.SIZE);
          default -> random.nextInt(-20, 21);
        };
    double real =
        switch (random.nextInt(4)) {
          case 0 -> REALS[random.nextInt(REALS.length)];
          case 1 -> whole;
          default -> whole * random.nextDouble();
        };
    return List.<Object>of((int) whole, whole, real, (float) real, (byte) whole, (short) whole)
        .get(RandomLambdas.ARGUMENTS.indexOf(type));
  }
}
