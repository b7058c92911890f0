package dev.fuselage;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.reducing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.function.Operator;
import dev.fuselage.function.Ordering;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.io.Npy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The algorithms on a seeded lazy vector, against plain Java, on both sides of each block size. */
@Tag("property")
@ParameterizedClass
@MethodSource("sizes")
class RandomVectorsTest {
  /** Composes affine maps of 32-bit numbers, each packed in a long. It does not commute. */
  private static final Operator<Long> THEN =
      (f, g) -> ((f >> 32) | 1) * ((g >> 32) | 1) << 32 | (f * ((g >> 32) | 1) + g) & 0xFFFF_FFFFL;

  private final Random random;
  private final List<Long> plain;
  private final Vec<Long> lazy;

  RandomVectorsTest(int size) {
    random = new Random(size);
    long[] values = random.longs(size).toArray();
    plain = Arrays.stream(values).map(x -> x ^ 5).boxed().toList();
    lazy = Nd.array(values).asVec(Long.class).map(x -> x ^ 5);
  }

  static IntStream sizes() {
    return Threshold.areLowered()
        ? IntStream.of(1, 16, 17, 64, 65, 129, 511, 513, 1025, 4097, 9001)
        : IntStream.of(1, 1024, 1025, 4097, 65_535, 65_537, 140_000);
  }

  @Test
  void filters() {
    for (long oneIn : new long[] {1, 3, 1000}) {
      assertSame(
          lazy.filter(x -> x % oneIn == 0), plain.stream().filter(x -> x % oneIn == 0).toList());
    }
  }

  @Test
  void scansAndReducesInOrder() {
    Long[] running = plain.toArray(Long[]::new);
    for (int i = 1; i < running.length; i++) {
      running[i] = THEN.apply(running[i - 1], running[i]);
    }
    assertSame(lazy.scan(THEN), List.of(running));
    assertThat(lazy.reduce(THEN)).hasValue(running[running.length - 1]);
    assertThat(lazy.filter(x -> x > 0).reduce(THEN))
        .isEqualTo(plain.stream().filter(x -> x > 0).reduce(THEN::apply));
  }

  @Test
  void finds() {
    for (int position : new int[] {0, random.nextInt(plain.size()), plain.size() - 1}) {
      long wanted = plain.get(position);
      assertThat(lazy.find(x -> x == wanted)).isEqualTo(position);
    }
    assertThat(lazy.indexOf(0L)).isEqualTo(-1);
  }

  @Test
  void groupsByFewKeysAndByMany() {
    for (long range : new long[] {3, 1000, 1L << 30}) {
      var groups =
          plain.stream().collect(groupingBy(x -> x % range, TreeMap::new, reducing(THEN::apply)));
      assertSame(
          lazy.map(x -> x % range).groups().reduce(lazy, THEN),
          groups.values().stream().map(total -> total.orElseThrow()).toList());
    }
  }

  @Test
  void sortsStably() {
    Ordering<Long> byLowBits = (a, b) -> Long.compare(a & 1023, b & 1023);
    assertSame(lazy.sort(), plain.stream().sorted().toList());
    assertSame(lazy.sort(byLowBits), plain.stream().sorted(byLowBits).toList());
    assertSame(lazy.sortBy(x -> x & 1023), plain.stream().sorted(byLowBits).toList());
  }

  @Test
  void gathersAndScatters() {
    int[] places = random.ints(plain.size(), 0, plain.size()).toArray();
    assertSame(lazy.gather(Vec.wrap(places)), IntStream.of(places).mapToObj(plain::get).toList());
    List<Long> expected = new ArrayList<>(plain);
    for (int i = 0; i < places.length; i++) {
      expected.set(places[i], plain.get(i));
    }
    lazy.scatter(Vec.wrap(places), lazy);
    assertSame(lazy, expected);
  }

  @Test
  void savesWithoutStoring(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("saved.npy");
    Npy.save(file, lazy.reverse().toNdArray().broadcastTo(9, plain.size()));
    assertSame(Npy.load(file).get(8).asVec(Long.class), plain.reversed());
  }

  private static void assertSame(Vec<Long> actual, List<Long> expected) {
    assertThat(Arrays.mismatch(actual.toList().toArray(), expected.toArray()))
        .as("the first element that differs")
        .isNegative();
  }
}
