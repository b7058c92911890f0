package dev.fuselage;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.fuselage.function.Function1;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.StoredAs;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("property")
class RecordOrderTest {
  private static final double[] PRICES = {0.0, -0.0, Double.NaN, -1.5, 2, Double.POSITIVE_INFINITY};
  private static final Comparator<Mixed> FIELD_BY_FIELD =
      comparing(Mixed::flag)
          .thenComparing(Mixed::small)
          .thenComparing(Mixed::unsigned)
          .thenComparing(Mixed::signed)
          .thenComparing(Mixed::letter);

  private final Random random = new Random(4);
  private final List<Trade> list =
      IntStream.range(0, 90)
          .mapToObj(
              id ->
                  new Trade(
                      id,
                      random.nextInt(-2, 3),
                      "t" + random.nextInt(12),
                      PRICES[random.nextInt(6)]))
          .toList();
  private final Vec<Trade> trades = Vec.copyOf(Trade.class, list);

  record Trade(int id, int desk, String ticker, double price) {}

  record Mixed(
      boolean flag, byte small, @StoredAs("uint32") long unsigned, int signed, char letter) {}

  @Test
  void theJdksComparatorsSortAsTheyDoInJava() {
    List<Comparator<Trade>> comparators =
        List.of(
            comparingDouble(Trade::price),
            comparingDouble(Trade::price).reversed(),
            comparingInt(Trade::desk).thenComparing(Trade::ticker, Comparator.reverseOrder()),
            comparingLong((Trade t) -> t.desk())
                .reversed()
                .thenComparing(t -> (float) t.price())
                .reversed(),
            comparing((Trade t) -> t.desk() > 0).thenComparing(t -> DayOfWeek.of(t.desk() + 3)),
            comparing(t -> Instant.ofEpochMilli(t.desk() * 700L)),
            comparing(t -> BigDecimal.valueOf(t.desk())),
            comparing(Trade::ticker, Comparator.comparing(String::length)),
            comparingInt(Trade::id).thenComparingInt(t -> 1 / t.desk()),
            comparingInt(Trade::id).thenComparing((Function1<Trade, Integer>) t -> 1 / t.desk()),
            comparingInt(Trade::id)
                .thenComparingInt(
                    t -> {
                      throw new AssertionError("ids never tie");
                    }),
            Comparator.nullsFirst(comparingInt(Trade::desk)));
    for (Comparator<Trade> comparator : comparators) {
      assertThat(trades.sort(comparator).toList())
          .as("comparator %d", comparators.indexOf(comparator))
          .isEqualTo(list.stream().sorted(comparator).toList());
    }
  }

  @Test
  void eachKeyIsComputedOnceAndTheFallbackIsTold() {
    AtomicInteger calls = new AtomicInteger();
    Comparator<Trade> counted = comparingInt(t -> calls.incrementAndGet() % 7);
    Vec<Long> order =
        trades.ordered(counted.reversed().thenComparingDouble(Trade::price)).argsort();
    assertThat(calls).hasValue(list.size());
    assertThat(order.explain().fallbacks()).hasSize(1);
  }

  @Test
  void recordsSortFieldByFieldOnBothSidesOfSortingByWords() {
    int threshold = Threshold.SORTED_BY_WORDS.intValue();
    for (int size : new int[] {threshold - 1, threshold}) {
      List<Mixed> mixed = Stream.generate(() -> mixed(true)).limit(size).toList();
      assertThat(Vec.copyOf(Mixed.class, mixed).sort().toList())
          .isEqualTo(mixed.stream().sorted(FIELD_BY_FIELD).toList());
    }
  }

  @Test
  void recordsGroupWhetherTheirFieldsSpanLittleOrMuch() {
    for (boolean isSpread : new boolean[] {false, true}) {
      List<Mixed> mixed = Stream.generate(() -> mixed(isSpread)).limit(200).toList();
      TreeMap<Mixed, Long> counts =
          mixed.stream()
              .collect(groupingBy(key -> key, () -> new TreeMap<>(FIELD_BY_FIELD), counting()));
      Groups<Mixed> groups = Vec.copyOf(Mixed.class, mixed).groups();
      assertThat(groups.keys().toList()).containsExactlyElementsOf(counts.keySet());
      assertThat(groups.counts().toList()).containsExactlyElementsOf(counts.values());
      assertThat(groups.reduce(Vec.constant(200, 1L), Long::sum).toList())
          .containsExactlyElementsOf(counts.values());
    }
  }

  @Test
  void theTopFewAreTheStartOfAStableSort() {
    for (int k : new int[] {0, 7, list.size() + 1}) {
      assertThat(trades.topK(k, Trade::ticker).toList())
          .isEqualTo(list.stream().sorted(comparing(Trade::ticker).reversed()).limit(k).toList());
      assertThat(trades.bottomK(k, Trade::desk).toList())
          .isEqualTo(list.stream().sorted(comparing(Trade::desk)).limit(k).toList());
    }
    assertThat(trades.topK(2).toList()).containsExactly(list.getLast(), list.get(list.size() - 2));
    assertThat(Vec.of(1.0, Double.NaN, 3.0).topK(3).toList()).containsExactly(3.0, 1.0, Double.NaN);
    assertThat(Vec.of("b", "c", "a").bottomK(2).toList()).containsExactly("a", "b");
    assertThatIllegalArgumentException().isThrownBy(() -> trades.topK(-1));
  }

  @Test
  void nothingThatWasJoinedOrPartitionedCanBeSearched() {
    Vec<Trade> none = trades.slice(0, 0);
    assertThat(none.partition(t -> t.desk() > 0).partitionPoint(t -> t.desk() > 0)).isZero();
    assertThat(none.concat(none).ordered().lowerBound(list.getFirst())).isZero();
  }

  private Mixed mixed(boolean isSpread) {
    return new Mixed(
        random.nextBoolean(),
        (byte) (isSpread ? random.nextInt(2) * 255 - 128 : -7),
        0xffff_ffffL - random.nextInt(2) * (isSpread ? 0xffff_ffffL : 1),
        isSpread ? Integer.MAX_VALUE + random.nextInt(-1, 3) : random.nextInt(-1, 1),
        (char) (isSpread ? -random.nextInt(2) : 'x'));
  }
}
