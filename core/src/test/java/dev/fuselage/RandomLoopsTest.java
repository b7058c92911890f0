package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Named.named;

import dev.fuselage.function.IndexAction2;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One body, called again and again with other sizes, scalars and memory, does what a plain loop
 * does, whatever has been kept from the calls before. The property {@code loops.seed} chooses other
 * cases.
 */
@Tag("property")
class RandomLoopsTest {
  private static final long SEED = Long.getLong("loops.seed", 1);
  private static final int[] EXTENTS = {0, 1, 2, 3, 7, 8, 9, 31, 33, 70};
  private static final int PLANES = 3;

  /** Makes a body from two arrays that it may write, one that it only reads, and two numbers. */
  private interface Template {
    IndexAction2 on(NdArray a, NdArray b, NdArray source, long p, long q);
  }

  /** No step touches an element that another writes, also if {@code a} and {@code b} are one. */
  static Stream<Named<Template>> templates() {
    return Stream.of(
        named("a swap", (a, b, _, _, _) -> (i, j) -> swap(a.at(i, j), b.at(i, j))),
        named(
            "particles",
            (a, b, source, p, _) ->
                (i, j) -> {
                  a.at(i, j).set(a.at(i, j).getDouble() + p * source.at(i, j).getDouble());
                  b.at(i, j).set(b.at(i, j).getDouble() - a.at(i, j).getDouble() / 4);
                }),
        named(
            "two outputs in several stages",
            (a, b, source, p, _) ->
                (i, j) -> {
                  double old = a.at(i, j).getDouble();
                  a.at(i, j).set(source.at(i, j).getDouble() + p);
                  b.at(i, j).set(Scalars.erf(Scalars.erf(a.at(i, j).getDouble() / 64)) + old);
                }),
        named(
            "a torus",
            (a, _, source, p, q) ->
                (i, j) ->
                    a.at(i, j)
                        .set(
                            source.at(Math.floorMod(i + p, source.shape(0)), j - 1).getDouble()
                                - source.at(i, Math.floorMod(j - q, source.shape(1))).getDouble())),
        named(
            "tests on scalars",
            (a, b, source, p, q) ->
                (i, j) -> {
                  if (p % 2 == 0 && j > q) {
                    a.at(i, j).set(source.at(i, 0).getDouble() + j);
                  } else if (i != p) {
                    b.at(i, j).set(i * q);
                  }
                }),
        named(
            "a test on the data",
            (a, _, source, p, _) ->
                (i, j) -> {
                  if (source.at(i, j).getLong() > 10 * p) {
                    a.at(i, j).set(Math.sqrt(source.at(0, j).getDouble()));
                  }
                }),
        named(
            "a gather",
            (a, _, source, _, _) ->
                (i, j) ->
                    a.at(i, j)
                        .set(source.at(i, source.at(i, j).getLong() % a.shape(1)).getDouble())),
        named(
            "an inner loop",
            (a, _, source, p, _) ->
                (i, j) -> {
                  for (long k = 0; k < Math.min(p, j); k++) {
                    a.at(i, j).set(a.at(i, j).getDouble() + source.at(i, j - k).getDouble());
                  }
                }),
        named(
            "atomics",
            (a, _, source, _, q) ->
                (i, j) -> a.at(i, 0).atomicMax(source.at(i, j - 1).getDouble() * q)),
        named(
            "a shift that may be out of bounds",
            (a, _, source, p, _) -> (i, j) -> a.at(i, j).set(source.at(i, j + p / 3).getDouble())));
  }

  @ParameterizedTest
  @MethodSource("templates")
  void everyCallAgreesWithAPlainLoop(Template template) {
    SplittableRandom random = new SplittableRandom(SEED);
    for (int round = 0; round < 40; round++) {
      try (Arena arena = Arena.ofConfined()) {
        check(template, random, arena);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 0, 1})
  void loopsAndActionsAgreeOnEitherSideOfThePlanner(int past) {
    int size = Threshold.UNPLANNED_LOOP.intValue() + past;
    long[] from = new SplittableRandom(SEED).longs(size, 0, 1000).toArray();
    long[] to = new long[size];
    long[] expected = new long[size];
    Arrays.setAll(expected, i -> from[(i + 1) % size] - from[Math.max(i - 2, 0)] + i);

    Parallel.forEach(
        size, i -> to[(int) i] = from[(int) (i + 1) % size] - from[(int) Math.max(i - 2, 0)]);
    Vec.range(size).forEach(i -> to[i.intValue()] += 2 * i);
    Vec.range(size).eval().reverse().forEach(i -> to[i.intValue()] -= i);

    assertThat(to).isEqualTo(expected);
  }

  @Test
  void threadsThatShareABodyAndItsArraysLoseNothing() throws Exception {
    List<NdArray> arrays = List.of(Nd.zeros(300), Nd.zeros(300));
    try (ExecutorService pool = Executors.newFixedThreadPool(4)) {
      List<Future<?>> results = new ArrayList<>();
      for (int thread = 0; thread < 4; thread++) {
        NdArray first = arrays.get(thread % 2);
        NdArray second = arrays.get(1 - thread % 2);
        results.add(pool.submit(() -> IntStream.range(0, 300).forEach(_ -> count(first, second))));
      }
      for (Future<?> result : results) {
        result.get();
      }
    }
    assertThat(arrays).allSatisfy(array -> assertThat(array.toDoubleArray()).containsOnly(1200));
  }

  private static void count(NdArray first, NdArray second) {
    NdArray own = Nd.zeros(300);
    Parallel.forEach(
        300,
        i -> {
          first.at(i).set(first.at(i).getDouble() + 1);
          second.at(i).set(second.at(i).getDouble() + 1);
        });
    Parallel.forEach(300, i -> own.at(i).set(first.at(i).getDouble() - second.at(-i).getDouble()));
    assertThat(own.toDoubleArray()).containsOnly(0);
  }

  private static void swap(Cell a, Cell b) {
    double old = a.getDouble();
    a.set(b.getDouble());
    b.set(old);
  }

  /** Draws a setting, and calls the body in it often enough for all that is kept to be used. */
  private static void check(Template template, SplittableRandom random, Arena arena) {
    int rows = EXTENTS[random.nextInt(EXTENTS.length - 2)];
    int columns = EXTENTS[random.nextInt(EXTENTS.length)];
    int spare = random.nextInt(3) == 0 ? 1 : 0;
    long[] shape = {PLANES, rows + spare, columns + spare};
    int[] axes = random.nextInt(3) > 0 ? new int[] {0, 1, 2} : shuffledAxes(random);
    double[] start = random.ints(PLANES * shape[1] * shape[2], 0, 40).asDoubleStream().toArray();
    NdArray expected = arranged(Nd.array(start), shape, axes);
    NdArray actual =
        arranged(
            switch (random.nextInt(4)) {
              case 0 -> Nd.wrap(start.clone());
              case 1 -> Nd.wrap(arena.allocateFrom(ValueLayout.JAVA_DOUBLE, start), DType.FLOAT64);
              default -> Nd.array(start);
            },
            shape,
            axes);
    // The source is the last plane, of the memory that is written or of other memory.
    NdArray source = (random.nextBoolean() ? actual : actual.copy()).get(-1);
    Device device = Device.current().withThreads(random.nextInt(1, 4));
    boolean varies = random.nextBoolean();
    long p = random.nextInt(5);
    long q = random.nextInt(5);
    List<NdArray> oldVersions = new ArrayList<>();
    List<double[]> oldValues = new ArrayList<>();

    for (int call = 0; call < 10; call++) {
      int a = random.nextInt(2);
      int b = varies ? random.nextInt(2) : 1 - a;
      p = varies ? random.nextInt(5) : p;
      if (random.nextInt(4) == 0) {
        oldVersions.add(actual.copy());
        oldValues.add(expected.toDoubleArray());
      }
      IndexAction2 plain = template.on(expected.get(a), expected.get(b), expected.get(-1), p, q);
      IndexAction2 compiled = template.on(actual.get(a), actual.get(b), source, p, q);

      Throwable wanted = catchThrowable(() -> loop(rows, columns, plain));
      Throwable thrown =
          catchThrowable(() -> device.run(() -> Parallel.forEach(rows, columns, compiled)));

      String setting = "%d x %d of %s, p = %d".formatted(rows, columns, actual, p);
      if (wanted != null) {
        assertThat(thrown).as(setting).hasSameClassAs(wanted).hasMessage(wanted.getMessage());
        break;
      }
      assertThat(thrown).as(setting).isNull();
      assertThat(actual.toDoubleArray()).as(setting).isEqualTo(expected.toDoubleArray());
    }
    for (int i = 0; i < oldVersions.size(); i++) {
      assertThat(oldVersions.get(i).toDoubleArray()).isEqualTo(oldValues.get(i));
    }
  }

  private static int[] shuffledAxes(SplittableRandom random) {
    int first = random.nextInt(3);
    int step = random.nextInt(1, 3);
    return new int[] {first, (first + step) % 3, (first + 2 * step) % 3};
  }

  /** A view of this shape, whose axis {@code i} is axis {@code axes[i]} of the memory. */
  private static NdArray arranged(NdArray line, long[] shape, int[] axes) {
    long[] inMemory = new long[shape.length];
    for (int axis = 0; axis < shape.length; axis++) {
      inMemory[axes[axis]] = shape[axis];
    }
    return line.reshape(inMemory).transpose(axes);
  }

  private static void loop(int rows, int columns, IndexAction2 body) {
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < columns; j++) {
        body.accept(i, j);
      }
    }
  }
}
