package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.fuselage.function.Function1;
import dev.fuselage.internal.cpu.unplanned.CpuLoop;
import dev.fuselage.internal.lift.Lambdas;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A call that is repeated with other values does none of the first call's work again. */
class RepeatedLambdasTest {
  private static final int CALLS = 20;

  private record Scale(long factor) {}

  /** Each gives 6 times its step. */
  static Stream<Named<IntToLongFunction>> calls() {
    Vec<Long> numbers = Vec.of(1L, 2L, 3L);
    return Stream.of(
        named("map", step -> numbers.map(x -> x * step).reduce(0L, Long::sum)),
        named("zip", step -> numbers.zip(numbers, (x, y) -> (x + y) * step).get(2)),
        named("filter", step -> numbers.filter(x -> x < step + 4).count(x -> x > -step) * 2 * step),
        named("reduce", step -> numbers.reduce(-6L, (x, y) -> x + y + 2 * step)),
        named("scan", step -> numbers.scan((x, y) -> x + y + 3 * step).get(2) - 6),
        named("sort", step -> numbers.sort((x, y) -> step * Long.compare(y, x)).get(0) * 2 * step),
        named(
            "a JDK comparator", step -> numbers.sort(Comparator.reverseOrder()).get(0) * 2 * step),
        named("tabulate", step -> Vec.tabulate(step + 7, i -> i * step).get(6)),
        named("a ufunc", step -> Ufunc.of((Long x) -> x * step).apply(Nd.asarray(6L)).toLong()),
        named(
            "a record",
            step -> {
              Scale scale = new Scale(step);
              return numbers.map(x -> 2 * x * scale.factor()).get(2);
            }),
        named(
            "a captured lambda",
            step -> {
              Function1<Long, Long> inner = x -> x * step;
              return numbers.map(x -> inner.apply(2 * x)).get(2);
            }),
        named(
            "an action",
            step -> {
              NdArray total = Nd.zeros(DType.INT64, 1);
              numbers.forEach(x -> total.at(0).atomicAdd(x * step));
              return total.at(0).getLong();
            }),
        named(
            "a parallel loop",
            step -> {
              long[] products = new long[step + 7];
              Parallel.forEach(products.length, i -> products[(int) i] = i * step);
              return products[6];
            }));
  }

  @ParameterizedTest
  @MethodSource("calls")
  void aLambdaIsSerializedAndLiftedOnce(IntToLongFunction call) {
    assertThat(call.applyAsLong(1)).isEqualTo(6);
    long serialized = Lambdas.serializedCount();
    long lifted = Lambdas.liftedCount();

    for (int step = 2; step < CALLS; step++) {
      assertThat(call.applyAsLong(step)).isEqualTo(6L * step);
    }

    assertThat(Lambdas.serializedCount()).isEqualTo(serialized);
    assertThat(Lambdas.liftedCount()).isEqualTo(lifted);
  }

  @Test
  void aLambdaIsLiftedOnceForEachKindOfCapture() {
    List<NdArray> arrays = List.of(Nd.ones(4), Nd.ones(DType.INT32, 4), Nd.ones(4));
    IntConsumer call =
        step -> {
          NdArray array = arrays.get(step % 3);
          assertThat(Vec.tabulate(4, i -> array.at(i).getLong() + step).get(3)).isEqualTo(step + 1);
        };

    assertThat(growthOf(Lambdas::liftedCount, call)).isEqualTo(2);
  }

  @Test
  void aClosedModuleSerializesOnlyTheLambdasThatCapture(@TempDir Path folder) throws Exception {
    IntToLongFunction call =
        closedModule(
            folder,
            "Vec.of(1L, 2L).map(x -> x + 1).map(x -> x * step + offset).reduce(0L, Long::sum)");
    assertThat(call.applyAsLong(0)).isEqualTo(2);
    long lifted = Lambdas.liftedCount();

    long serialized =
        growthOf(
            Lambdas::serializedCount,
            step -> assertThat(call.applyAsLong(step)).isEqualTo(5L * step + 2 * (step + 1)));

    assertThat(serialized).isEqualTo(CALLS);
    assertThat(Lambdas.liftedCount()).isEqualTo(lifted);
  }

  @Test
  void anItineraryServesOtherArraysRowsAndScalars() {
    NdArray history = Nd.zeros(2 * CALLS + 1, 200);
    IntConsumer advance =
        step -> {
          NdArray from = history.get(step);
          NdArray to = history.get(step + 1);
          Device.cpu()
              .run(
                  () ->
                      Parallel.forEach(200, i -> to.at(i).set(from.at(i - 1).getDouble() + step)));
        };

    assertThat(growthOf(CpuLoop::peeledCount, advance)).isBetween(1L, 2L);
    assertThat(growthOf(CpuLoop::peeledCount, step -> advance.accept(CALLS + step))).isZero();
    assertThat(history.get(-1).toDoubleArray()).containsOnly(CALLS * (2 * CALLS - 1));
  }

  @Test
  void whatIsKeptHoldsNoArray() throws InterruptedException {
    List<WeakReference<double[]>> arrays = useAndDropArrays();
    for (int tries = 0; tries < 100 && !arrays.stream().allMatch(a -> a.refersTo(null)); tries++) {
      System.gc();
      Nd.wrap(new double[1]); // the register of wrapped arrays tidies itself as it is used
      Thread.sleep(10);
    }
    assertThat(arrays).allMatch(array -> array.refersTo(null));
  }

  @Test
  void aKeptKernelTurnsToMemoryOfAnyKind() {
    for (int step = 0; step < 8; step++) {
      try (Arena arena = Arena.ofConfined()) {
        double[] values = Nd.arange(3000).add(step).toDoubleArray();
        NdArray source =
            step % 4 < 2
                ? Nd.array(values)
                : Nd.wrap(arena.allocateFrom(ValueLayout.JAVA_DOUBLE, values), DType.FLOAT64);
        Vec<Double> sums =
            source.slice("::2").asVec(Double.class).map(x -> x + source.at(7).getDouble());

        assertThat(sums.get(0)).isEqualTo(7.0 + 2 * step);
        assertThat(sums.eval().get(1499)).isEqualTo(3005.0 + 2 * step);
      }
    }
  }

  private static List<WeakReference<double[]>> useAndDropArrays() {
    double[] from = new double[2000];
    double[] to = new double[2000];
    Arrays.fill(from, 1);
    for (int call = 0; call < CALLS; call++) {
      Parallel.forEach(2000, i -> to[(int) i] += from[(int) i]);
      Parallel.forEach(2000, i -> to[(int) i] += Math.exp(from[(int) (i * i % 2000)] - 1));
      assertThat(Vec.tabulate(2000, i -> to[(int) i]).eval().get(5)).isEqualTo(2.0 * (call + 1));
    }
    return List.of(new WeakReference<>(from), new WeakReference<>(to));
  }

  private static long growthOf(LongSupplier counter, IntConsumer call) {
    long before = counter.getAsLong();
    for (int step = 0; step < CALLS; step++) {
      call.accept(step);
    }
    return counter.getAsLong() - before;
  }

  /** An expression of {@code step} and {@code offset}, in a module that opens nothing. */
  private static IntToLongFunction closedModule(Path folder, String expression)
      throws IOException, ReflectiveOperationException {
    Path descriptor =
        Files.writeString(folder.resolve("module-info.java"), "module app { exports app; }");
    Path source =
        Files.writeString(
            folder.resolve("App.java"),
            "package app; import dev.fuselage.Vec; public class App implements"
                + " java.util.function.IntToLongFunction { public long applyAsLong(int step) { long"
                + " offset = step + 1; return "
                + expression
                + "; } }");
    Path classes = folder.resolve("classes");
    String[] arguments = {
      "-proc:none",
      "--add-reads=app=ALL-UNNAMED",
      "-cp",
      System.getProperty("java.class.path"),
      "-d",
      classes.toString(),
      descriptor.toString(),
      source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();

    ModuleLayer boot = ModuleLayer.boot();
    Configuration modules =
        boot.configuration().resolve(ModuleFinder.of(classes), ModuleFinder.of(), Set.of("app"));
    ModuleLayer.Controller controller =
        ModuleLayer.defineModulesWithOneLoader(modules, List.of(boot), Vec.class.getClassLoader());
    Module app = controller.layer().findModule("app").orElseThrow();
    controller.addReads(app, Vec.class.getModule());
    return (IntToLongFunction) Class.forName(app, "app.App").getConstructor().newInstance();
  }
}
