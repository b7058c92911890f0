package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.function.Function1;
import dev.fuselage.function.IndexAction1;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.DType;
import dev.fuselage.type.Length;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Wide graphs, long lambdas and wide records, whose code no single method could hold. */
class LargeKernelsTest {
  private static final int PIXELS = 784;

  record Image(int label, @Length(PIXELS) byte[] pixels) {
    static Image of(int key) {
      byte[] pixels = new byte[PIXELS];
      for (int i = 0; i < PIXELS; i++) {
        pixels[i] = (byte) (key * i);
      }
      return new Image(key, pixels);
    }

    int sum() {
      int sum = 0;
      for (byte pixel : pixels) {
        sum += pixel;
      }
      return sum;
    }

    Image plus(Image other) {
      byte[] sums = new byte[PIXELS];
      for (int i = 0; i < PIXELS; i++) {
        sums[i] = (byte) (pixels[i] + other.pixels[i]);
      }
      return new Image(label + other.label, sums);
    }
  }

  record Four(long a, long b, long c, long d) {
    static Four of(long x) {
      return new Four(x, 2 * x, 3 * x, 4 * x);
    }

    Four plus(Four o) {
      return new Four(a + o.a, b + o.b, c + o.c, d + o.d);
    }
  }

  record Sixteen(Four a, Four b, Four c, Four d) {
    static Sixteen of(long x) {
      return new Sixteen(Four.of(x), Four.of(5 * x), Four.of(6 * x), Four.of(7 * x));
    }

    Sixteen plus(Sixteen o) {
      return new Sixteen(a.plus(o.a), b.plus(o.b), c.plus(o.c), d.plus(o.d));
    }
  }

  record SixtyFour(Sixteen a, Sixteen b, Sixteen c, Sixteen d) {
    static SixtyFour of(long x) {
      return new SixtyFour(Sixteen.of(x), Sixteen.of(8 * x), Sixteen.of(9 * x), Sixteen.of(-x));
    }

    SixtyFour plus(SixtyFour o) {
      return new SixtyFour(a.plus(o.a), b.plus(o.b), c.plus(o.c), d.plus(o.d));
    }
  }

  /** Unlike an {@link Image}, a compiled lambda can make one. */
  record Totals(SixtyFour a, SixtyFour b, SixtyFour c) {
    static Totals of(long x) {
      return new Totals(SixtyFour.of(x), SixtyFour.of(10 * x), SixtyFour.of(11 * x));
    }

    Totals plus(Totals o) {
      return new Totals(a.plus(o.a), b.plus(o.b), c.plus(o.c));
    }
  }

  @Test
  void aCompiledFoldCarriesHundredsOfScalars() {
    long size = Threshold.SCAN_BLOCK.value() * 8 + 5;
    Vec<Totals> totals = Vec.range(size).map(x -> Totals.of(x));
    Vec<Totals> running = totals.slice(0, 1000).scan((a, b) -> a.plus(b));
    assertThat(running.explain().fallbacks()).isEmpty();
    assertThat(running.get(999)).isEqualTo(Totals.of(999 * 500));
    assertThat(totals.reduce((a, b) -> a.plus(b))).contains(Totals.of(size * (size - 1) / 2));
  }

  @Test
  void thousandsOfArraysAreEvaluatedAddedAndJoined() {
    List<NdArray> arrays = IntStream.range(0, 2048).mapToObj(i -> Nd.arange(1100).add(i)).toList();
    Nd.eval(arrays.toArray(NdArray[]::new));
    List<NdArray> level = arrays;
    while (level.size() > 1) {
      List<NdArray> below = level;
      level =
          IntStream.range(0, below.size() / 2)
              .mapToObj(i -> below.get(2 * i).add(below.get(2 * i + 1)))
              .toList();
    }
    long[] sums = LongStream.range(0, 1100).map(i -> 2048 * i + 1024 * 2047).toArray();
    assertThat(level.getFirst().toLongArray()).isEqualTo(sums);
    assertThat(Nd.stack(arrays, 0).sum(0).toLongArray()).isEqualTo(sums);
    // Stored parts are copied at the call, so only lazy ones reach the planner.
    List<NdArray> lazy = IntStream.range(0, 2048).mapToObj(i -> Nd.arange(1100).add(i)).toList();
    assertThat(Nd.stack(lazy, 0).sum(0).toLongArray()).isEqualTo(sums);
  }

  @Test
  void aSelectHasAnyNumberOfBranches() {
    NdArray x = Nd.arange(1500);
    List<NdArray> conditions = IntStream.range(0, 1000).mapToObj(x::lessEqual).toList();
    List<Integer> choices = IntStream.range(0, 1000).map(i -> -i).boxed().toList();
    assertThat(Nd.select(conditions, choices, 7).toLongArray())
        .isEqualTo(LongStream.range(0, 1500).map(i -> i < 1000 ? -i : 7).toArray());
  }

  @Test
  void aLongLambdaIsCompiled() {
    long seed = Runtime.getRuntime().availableProcessors();
    agreesWithJava(x -> stir(x, 3));
    agreesWithJava(x -> x + stir(seed, 3));
  }

  @Test
  void aLoopWithALongBodyIsCompiled() {
    agreesWithJava(
        x -> {
          long y = x;
          for (long pass = 0; pass < x % 4; pass++) {
            y = stir(y, 1);
          }
          return y;
        });
  }

  @Test
  void aLongBodyKeepsTheOrderOfItsWritesAndItsChecks() {
    NdArray cells = Nd.zeros(DType.INT64, 40);
    IndexAction1 body =
        i -> {
          cells.at(i).set(i);
          cells.at(i).set(stir(cells.at(i).getLong(), 1));
        };
    Parallel.forEach(40, body);
    assertThat(cells.toLongArray())
        .isEqualTo(LongStream.range(0, 40).map(i -> stir(i, 1)).toArray());
    assertThatThrownBy(() -> Parallel.forEach(41, body))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void wideRecordsAreMappedFilteredAndSorted() {
    Vec<Image> images = images(3, 1, 4, 1, 5);
    assertImages(images.map(image -> image.plus(image)), 6, 2, 8, 2, 10);
    assertImages(images.filter(image -> image.pixels()[1] > 1), 3, 4, 5);
    assertImages(images.sort(), 1, 1, 3, 4, 5);
    assertImages(images.sort((a, b) -> b.pixels()[2] - a.pixels()[2]), 5, 4, 3, 1, 1);
    assertThat(images.indexOf(Image.of(4))).isEqualTo(2);
    assertThat(images.ordered().argmax()).isEqualTo(4);
    assertThat(images.groups().counts().toList()).containsExactly(2L, 1L, 1L, 1L);
  }

  @Test
  void aCountedLoopOverALongFieldIsCompiledAndAnyOtherIndexIsPlainJava() {
    Vec<Integer> sums = images(0, 1).map(image -> image.sum());
    assertThat(sums.explain().fallbacks()).isEmpty();
    assertThat(sums.toList()).containsExactly(0, Image.of(1).sum());
    Vec<Byte> picked = images(2, 3).map(image -> image.pixels()[image.label()]);
    assertThat(picked.explain().fallbacks()).singleElement().asString().contains("by a variable");
    assertThat(picked.toList()).containsExactly((byte) 4, (byte) 9);
  }

  @Test
  void wideRecordsAreFolded() {
    Vec<Image> images = images(3, 1, 4, 1, 5);
    assertImages(images.reduceLazily(Image.of(2), (a, b) -> a.plus(b)), 16);
    assertImages(images.scan((a, b) -> a.plus(b)), 3, 4, 8, 9, 14);
    images.scatter(Vec.of(0, 0), images(1, 2), (a, b) -> a.plus(b));
    assertImages(images, 6, 1, 4, 1, 5);
  }

  private static void agreesWithJava(Function1<Long, Long> function) {
    Vec<Long> mapped = Vec.range(40).map(function);
    assertThat(mapped.explain().fallbacks()).isEmpty();
    assertThat(mapped.toList())
        .isEqualTo(LongStream.range(0, 40).boxed().map(function::apply).toList());
  }

  /** Inlines to 2,560 operations for each round, with no loop. */
  private static long stir(long x, int rounds) {
    return rounds == 1 ? stir512(x) : stir512(stir512(stir512(x)));
  }

  private static long stir512(long x) {
    return stir64(stir64(stir64(stir64(stir64(stir64(stir64(stir64(x))))))));
  }

  private static long stir64(long x) {
    return stir8(stir8(stir8(stir8(stir8(stir8(stir8(stir8(x))))))));
  }

  private static long stir8(long x) {
    return stir1(stir1(stir1(stir1(stir1(stir1(stir1(stir1(x))))))));
  }

  private static long stir1(long x) {
    return (x ^ (x >> 7)) * 31 + 5;
  }

  private static Vec<Image> images(int... keys) {
    return Vec.copyOf(Image.class, Arrays.stream(keys).mapToObj(Image::of).toList());
  }

  private static void assertImages(Vec<Image> images, int... keys) {
    assertThat(images.toList())
        .usingRecursiveComparison()
        .isEqualTo(Arrays.stream(keys).mapToObj(Image::of).toList());
  }
}
