package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("property")
class PartitionTest {
  private static final int IN_CACHE = Threshold.SORTED_BY_ONE_THREAD.intValue();

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @ValueSource(strings = {"uint8", "int64", "uint64", "float32", "float64"})
  void eachPartHoldsWhatAStableSortPutsThere(String dtype) {
    for (int length : new int[] {1, 32, 33, 200, IN_CACHE, IN_CACHE + 1, 5 * IN_CACHE + 7}) {
      for (NdArray values : patterns(length)) {
        NdArray row = values.astype(DType.named(dtype)).eval();
        long[] ranks = ranks(length);
        long[] order = Nd.argsort(row).toLongArray();
        long[] positions = Nd.argpartition(row, ranks, 0).toLongArray();
        assertThat(sortedBetween(positions, ranks)).isEqualTo(sortedBetween(order, ranks));

        double[] sorted = Nd.sort(row).astype(DType.FLOAT64).add(0.0).toDoubleArray();
        double[] parted =
            Nd.partition(row, ranks, 0).astype(DType.FLOAT64).add(0.0).toDoubleArray();
        forEachPart(ranks, length, (from, to) -> Arrays.sort(parted, from, to));
        assertThat(parted).isEqualTo(sorted);
      }
    }
  }

  @Test
  void theOrderWithinPartsDependsOnNeitherThreadsNorOtherRows() {
    for (int length : new int[] {100, 3 * IN_CACHE}) {
      NdArray columns = RandomKey.of(2).random(length, 5).eval();
      long[] ranks = {length / 3};
      NdArray alone = columns.slice(":, 3").copy().on(Device.cpu().withThreads(1));
      NdArray together = columns.on(Device.cpu().withThreads(4));
      assertThat(Nd.partition(together, ranks, 0).slice(":, 3").toDoubleArray())
          .isEqualTo(Nd.partition(alone, ranks, 0).toDoubleArray());
      assertThat(Nd.argpartition(together, ranks, 0).slice(":, 3").toLongArray())
          .isEqualTo(Nd.argpartition(alone, ranks, 0).toLongArray());
    }
  }

  @Test
  void doublesAreMovedAsOtherElementsAre() {
    int length = 4 * IN_CACHE;
    NdArray draws = RandomKey.of(3).standardNormal(2, length).astype(DType.FLOAT32);
    NdArray floats = Nd.where(draws.abs().less(0.02), Double.NaN, draws);
    for (long rank : new long[] {3, length / 3, length - length / 40}) {
      assertThat(Nd.partition(floats.astype(DType.FLOAT64), rank).toDoubleArray())
          .isEqualTo(Nd.partition(floats, rank).toDoubleArray());
    }
  }

  @Test
  void theTopElementsAreTheFirstOfAStableSort() {
    for (int length : new int[] {5, 70, IN_CACHE + 50}) {
      for (NdArray row : patterns(length)) {
        NdArray rows = Nd.stack(row, Nd.flip(row));
        int k = random.nextInt(length + 1);
        NdArray first = Nd.argsortDescending(rows, 1).slice(Index.all(), Index.to(k));
        TopK top = Nd.topK(rows.transpose(), k, 0);
        assertThat(top.indices().transpose().toLongArray()).isEqualTo(first.toLongArray());
        assertThat(top.values().transpose().toDoubleArray())
            .isEqualTo(Nd.takeAlongAxis(rows, first, 1).toDoubleArray());
        assertThat(Nd.bottomK(row, k, 0).indices().toLongArray())
            .isEqualTo(Arrays.copyOf(Nd.argsort(row).toLongArray(), k));
      }
    }
  }

  @Test
  void ranksBeyondTheAxisAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Nd.partition(Nd.zeros(3), -4))
        .withMessageContaining("kth -4");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Nd.topK(Nd.zeros(3), 4, 0))
        .withMessageContaining("top 4");
  }

  private List<NdArray> patterns(int length) {
    double[] odd = {0.0, -0.0, Double.NaN, -Double.NaN, 1, Double.NEGATIVE_INFINITY};
    long[] extreme = {Long.MIN_VALUE, Long.MAX_VALUE, -1, 0};
    return List.of(
        Nd.array(random.doubles(length, -200, 200).toArray()),
        Nd.array(random.longs(length).toArray()),
        Nd.array(random.ints(length, 0, odd.length).mapToDouble(i -> odd[i]).toArray()),
        Nd.array(random.ints(length, 0, extreme.length).mapToLong(i -> extreme[i]).toArray()),
        Nd.arange(length).sub(length / 2).abs(),
        Nd.ones(length));
  }

  /** One near an end, or some anywhere, in increasing order. */
  private long[] ranks(int length) {
    long near = random.nextInt(Math.min(length, 12));
    return switch (random.nextInt(4)) {
      case 0 -> new long[] {near};
      case 1 -> new long[] {length - 1 - near};
      default -> random.longs(1 + 3 * near, 0, length).sorted().distinct().toArray();
    };
  }

  private static long[] sortedBetween(long[] positions, long[] ranks) {
    forEachPart(ranks, positions.length, (from, to) -> Arrays.sort(positions, from, to));
    return positions;
  }

  private static void forEachPart(long[] ranks, int length, BiConsumer<Integer, Integer> action) {
    int from = 0;
    for (long rank : ranks) {
      action.accept(from, (int) rank);
      from = (int) rank + 1;
    }
    action.accept(from, length);
  }
}
