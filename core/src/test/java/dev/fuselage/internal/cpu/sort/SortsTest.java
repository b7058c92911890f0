package dev.fuselage.internal.cpu.sort;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.fuselage.internal.cpu.TestRegions;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("property")
class SortsTest {
  private static final CpuContext CONTEXT = new CpuContext(3, Tier.NEVER);

  enum Pattern {
    ANY_BITS,
    BELL,
    FEW_VALUES,
    SPECIALS,
    DESCENDING,
    CLUSTER_WITH_OUTLIERS,
    POWERS_OF_TWO,
    ORGAN_PIPE,
    SMALL_COUNTS,
    NEIGHBOURS,
    TINY;

    long bits(ScalarType type, int i, SplittableRandom random) {
      long signBit = 1L << (type.bitSize() - 1);
      long[] specials = {
        0, signBit, -1, -2, signBit - 1, 1, type.bitsOf(-1 / 0.0), type.bitsOf(1 / 0.0)
      };
      return switch (this) {
        case ANY_BITS -> random.nextLong();
        case BELL -> type.bitsOf(random.nextGaussian() * 1000);
        case FEW_VALUES -> random.nextInt(3) * 0x1234_5678_9abc_def1L;
        case SPECIALS -> specials[random.nextInt(specials.length)];
        case DESCENDING -> type.bitsOf(100 - i / 3);
        case CLUSTER_WITH_OUTLIERS -> i % 997 == 5 ? random.nextLong() : random.nextInt(1 << 18);
        case POWERS_OF_TWO -> 1L << random.nextInt(type.bitSize());
        case ORGAN_PIPE -> type.bitsOf(Math.abs(i % 20_000 - 10_000));
        case SMALL_COUNTS -> random.nextInt(1000);
        case NEIGHBOURS -> type.bitsOf(random.nextBoolean() ? 3.0 : -3.0) + random.nextInt(4);
        case TINY ->
            (random.nextLong() & signBit) | random.nextLong(1L << (type.bitSize() * 7 / 8));
      };
    }
  }

  @ParameterizedTest
  @EnumSource
  void sortsShortRowsOfEveryType(ScalarType type) {
    for (Pattern pattern : Pattern.values()) {
      for (int length : new int[] {0, 1, 2, 3, 24, 25, 100, 3000}) {
        check(type, pattern, UnaryOperator.identity(), 3, length);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"BOOL", "U8", "I16", "U32", "F16", "F32", "F64"})
  void sortsALongRowOfEachWidth(ScalarType type) {
    check(type, Pattern.ANY_BITS, UnaryOperator.identity(), (1 << 16) + 1);
    check(type, Pattern.SPECIALS, TestRegions::offHeap, (1 << 16) + 3);
  }

  @ParameterizedTest
  @EnumSource
  void sortsLongRowsOfAnyDistribution(Pattern pattern) {
    check(ScalarType.F64, pattern, UnaryOperator.identity(), 270_001);
    check(ScalarType.I32, pattern, TestRegions::scrambled, 2, 66_000);
    check(ScalarType.U64, pattern, UnaryOperator.identity(), 40_000);
  }

  @ParameterizedTest
  @EnumSource
  void sortsTinyRowsTogether(ScalarType type) {
    for (Pattern pattern : Pattern.values()) {
      check(type, pattern, UnaryOperator.identity(), Network.FEWEST_ROWS - 1, 4);
      check(type, pattern, UnaryOperator.identity(), Network.MOST_ROWS + 1, 4);
      check(type, pattern, TestRegions::scrambled, 2, Network.FEWEST_ROWS + 1, 7);
      check(type, pattern, TestRegions::offHeap, Network.FEWEST_ROWS, 3);
    }
  }

  @Test
  void sortsTinyRowsOfEveryLength() {
    for (int length = 1; length <= Network.LONGEST_ROW + 1; length++) {
      check(ScalarType.F64, Pattern.BELL, UnaryOperator.identity(), Math.max(length, 40), length);
    }
  }

  @ParameterizedTest
  @EnumSource
  void sortsRowsOnEitherSideOfBeingShared(Pattern pattern) {
    int longest = Threshold.SORTED_BY_ONE_THREAD.intValue();
    for (ScalarType type : List.of(ScalarType.F64, ScalarType.F32, ScalarType.I64)) {
      check(type, pattern, UnaryOperator.identity(), longest);
      check(type, pattern, UnaryOperator.identity(), longest + 1);
    }
    check(ScalarType.F64, pattern, UnaryOperator.identity(), 3, 8L * longest);
  }

  @Test
  void sortsManyRowsOfAnyLayout() {
    check(ScalarType.F32, Pattern.BELL, TestRegions::scrambled, 50, 300, 7);
    check(ScalarType.F64, Pattern.SPECIALS, TestRegions::offHeap, 2, 5, 4100);
  }

  private static void check(
      ScalarType type, Pattern pattern, UnaryOperator<Region> placement, long... shape) {
    SplittableRandom random = new SplittableRandom(Arrays.hashCode(shape));
    Region dense = TestRegions.of(type, i -> pattern.bits(type, i, random), shape);
    long[] bits = TestRegions.bits(dense);
    int length = (int) shape[shape.length - 1];
    int[] order =
        IntStream.range(0, bits.length)
            .boxed()
            .sorted(
                Comparator.<Integer>comparingInt(i -> i / length)
                    .thenComparing((i, j) -> compare(type, bits[i], bits[j])))
            .mapToInt(i -> i)
            .toArray();
    Region input = placement.apply(dense);
    Region sorted = TestRegions.of(type, _ -> 1, shape);
    Region positions = TestRegions.of(ScalarType.I64, _ -> -1, shape);
    if (input.array() == null) {
      sorted = TestRegions.offHeap(sorted);
      positions = TestRegions.offHeap(positions);
    }

    Sorts.run(new Algorithm.Sort(), List.of(input), sorted, CONTEXT);
    Sorts.run(new Algorithm.Argsort(), List.of(input), positions, CONTEXT);

    String what = type + " " + pattern + " " + Arrays.toString(shape);
    assertArrayEquals(
        Arrays.stream(order).mapToLong(i -> bits[i]).toArray(), TestRegions.bits(sorted), what);
    assertArrayEquals(
        Arrays.stream(order).mapToLong(i -> i % length).toArray(),
        TestRegions.bits(positions),
        what);
    if (length > 0) {
      for (int count : new int[] {3, 50}) {
        checkSelection(input, TestRegions.bits(sorted), count, random, what);
      }
    }
  }

  /** Some of the ranks lie beyond the ends of the row. */
  private static void checkSelection(
      Region input, long[] sorted, int count, SplittableRandom random, String what) {
    long[] shape = input.layout().shape().clone();
    int length = (int) shape[shape.length - 1];
    shape[shape.length - 1] = count;
    int margin = 1 + length / 10;
    Region ranks =
        TestRegions.of(ScalarType.I64, _ -> random.nextInt(-margin, length + margin), shape);
    long[] wanted = TestRegions.bits(ranks);
    Arrays.setAll(wanted, i -> sorted[i / count * length + Math.clamp(wanted[i], 0, length - 1)]);
    Region picked = TestRegions.of(input.type(), _ -> 1, shape);

    Sorts.run(
        new Algorithm.Select(),
        List.of(input, count > 3 ? TestRegions.scrambled(ranks) : ranks),
        picked,
        CONTEXT);

    assertArrayEquals(wanted, TestRegions.bits(picked), what);
  }

  private static int compare(ScalarType type, long a, long b) {
    if (type.isFloat()) {
      return Double.compare(type.toDouble(a) + 0.0, type.toDouble(b) + 0.0);
    }
    return type.isSigned() ? Long.compare(a, b) : Long.compareUnsigned(a, b);
  }
}
