package dev.fuselage.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Nd;
import dev.fuselage.internal.memory.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded programs of views, lazy reads, writes, wraps, {@code Program}s and collections, against an
 * eager model. A failing program is shrunk and printed. {@code -Dprograms=N} runs more.
 */
@Tag("property")
class RandomViewsTest {
  /** On both sides of the tiny, deferred, peeled, spliced, recycled and threaded sizes. */
  private static final int[][] SHAPES = {
    {3, 4},
    {8, 8},
    {1, 70},
    {64, 65},
    {72, 72},
    {2, 4100},
    {5000, 3},
    {182, 182},
    {16, 2100},
    {330, 330}
  };

  /** The same for lowered thresholds, and those of native memory and of streamed reads too. */
  private static final int[][] SMALL_SHAPES = {
    {3, 4}, {5, 7}, {1, 70}, {12, 12}, {24, 24}, {2, 300}, {200, 3}, {20, 130}, {64, 65}, {95, 95}
  };

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("programs", Threshold.areLowered() ? 120 : 40));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithAnEagerModel(int seed) {
    int[][] shapes = Threshold.areLowered() ? SMALL_SHAPES : SHAPES;
    int[] shape = shapes[seed % shapes.length];
    Random random = new Random(seed);
    List<Long> steps = random.longs(20 + random.nextInt(50)).boxed().toList();
    if (play(shape, steps) instanceof AssertionError failure) {
      throw shrunk(shape, steps, failure);
    }
  }

  /** Each step has a seed of its own, so that leaving one out changes the others little. */
  private static AssertionError shrunk(int[] shape, List<Long> steps, AssertionError failure) {
    List<Long> needed = steps;
    AssertionError shortest = failure;
    for (int at = steps.size() - 1; at >= 0; at--) {
      List<Long> fewer = new ArrayList<>(needed);
      fewer.remove(at);
      if (play(shape, fewer) instanceof AssertionError still) {
        needed = fewer;
        shortest = still;
      }
    }
    return shortest;
  }

  /** What went wrong, or null. */
  private static AssertionError play(int[] shape, List<Long> steps) {
    Pool pool = new Pool();
    Origins origins = new Origins(shape[0], shape[1]);
    try {
      for (long seed : steps) {
        pool.random().setSeed(seed);
        step(pool, origins);
      }
      pool.held().forEach(matrix -> checkAll(matrix, pool));
      origins.assertWritesLanded();
      return null;
    } catch (RuntimeException | AssertionError thrown) {
      return new AssertionError("on " + Arrays.toString(shape) + ":\n" + pool.program(), thrown);
    }
  }

  private static void step(Pool pool, Origins origins) {
    Random random = pool.random();
    int kind = random.nextInt(100);
    if (pool.held().isEmpty() || kind < 14) {
      pool.keep(origins.next(random));
    } else if (kind < 17) {
      pool.keep(random.nextBoolean() ? pool.some() : pool.some().transposed());
    } else if (kind < 40) {
      pool.keep(anyOf(Read.values(), random).apply(Operands.from(pool)));
    } else if (kind < 55) {
      Write.ASSIGN.apply(Operands.from(pool), pool);
    } else if (kind < 85) {
      anyOf(Write.values(), random).apply(Operands.from(pool), pool);
    } else if (kind < 95) {
      check(Operands.from(pool), pool);
    } else if (kind < 99) {
      Modelled first = pool.any();
      Modelled second = pool.any();
      pool.note("eval " + first + ", " + second);
      Nd.eval(first.array(), second.array());
    } else {
      pool.note("System.gc()");
      System.gc();
    }
  }

  private static void check(Operands in, Pool pool) {
    Modelled a = in.a();
    switch (pool.random().nextInt(4)) {
      case 0 -> {
        pool.note("check " + a + " at " + in.row() + ", " + in.column());
        assertThat(a.array().at(in.row(), in.column()).getLong())
            .isEqualTo(a.at(in.row(), in.column()));
      }
      case 1 -> {
        pool.note("check the sum of " + a);
        assertThat(a.array().sum().toLong()).isEqualTo(Arrays.stream(a.values()).sum());
      }
      case 2 -> {
        pool.note("check the stream of " + a);
        assertSame(a.array().longs().toArray(), a.values());
      }
      default -> checkAll(a, pool);
    }
  }

  private static void checkAll(Modelled matrix, Pool pool) {
    pool.note("check " + matrix);
    assertSame(matrix.array().toLongArray(), matrix.values());
  }

  private static void assertSame(long[] actual, long[] expected) {
    assertThat(Arrays.mismatch(actual, expected)).as("the first element that differs").isNegative();
  }

  private static <T> T anyOf(T[] choices, Random random) {
    return choices[random.nextInt(choices.length)];
  }
}
