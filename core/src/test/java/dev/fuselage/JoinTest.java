package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.type.DType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("property")
@ExtendWith(Compiled.class)
class JoinTest {
  private final Random random = new Random(3);

  record Day(LocalDate date, String ticker) {}

  record Wide(long high, long low) {}

  @Test
  void keysInAShortRangeGiveThePairsOfANestedLoop() {
    check(Integer.class, key -> key - 5);
    check(Day.class, key -> new Day(LocalDate.ofEpochDay(key / 3), "t" + key % 3 + key / 20));
  }

  @Test
  void sparseKeysDoToo() {
    check(Long.class, key -> key * 1_000_003L);
    check(Wide.class, key -> new Wide(key / 2 * 0x0777_7777_7777_7777L, key % 2 * Long.MIN_VALUE));
    check(Double.class, key -> key == 0 ? Double.NaN : key / 4.0);
  }

  @Test
  void aLeftJoinFillsIn() {
    Vec<Day> days = Vec.of(day("b"), day("x"), day("a"));
    Join<Day, String> join =
        days.join(Vec.of("a", "c", "b", "a"), Day::ticker, name -> name).keepingLeft("none");
    assertThat(join.right().toList()).containsExactly("b", "none", "a", "a");
    assertThat(join.map((day, name) -> day.ticker().equals(name)).toList())
        .containsExactly(true, false, true, true);
    assertThat(join.unmatchedRight().toList()).containsExactly("c");
  }

  @Test
  void laterWritesDoNotChangeAJoin() {
    Vec<Integer> left = Vec.of(1, 2);
    Vec<Integer> right = Vec.of(2, 3);
    Join<Integer, Integer> join = left.join(right, left, right);
    left.fill(3);
    right.fill(9);
    join.leftPositions().fill(0L);
    assertThat(join.map(Integer::sum).toList()).containsExactly(4);
  }

  @Test
  void keysMustBeAlike() {
    Vec<Integer> ints = Vec.of(1, 200);
    Vec<Integer> bytes = Nd.array(new int[] {200}).astype(DType.UINT8).asVec(Integer.class);
    assertThat(ints.join(bytes, ints, bytes).leftPositions().toList()).containsExactly(1L);
    assertThat(ints.<Long, Number>join(Vec.range(2), i -> i, i -> i).size()).isEqualTo(1);
    assertThatThrownBy(() -> ints.<String, Object>join(Vec.of("1"), i -> i, text -> text))
        .isInstanceOf(DTypeException.class)
        .hasMessageContaining("Integer and the right String");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ints.join(bytes, bytes, bytes))
        .withMessageContaining("different lengths");
  }

  private <K> void check(Class<K> type, IntFunction<K> keyOf) {
    for (int[] sizes : new int[][] {{0, 0}, {0, 3}, {3, 0}, {1, 1}, {60, 25}}) {
      List<K> left = random.ints(sizes[0], 0, 20).mapToObj(keyOf).toList();
      List<K> right = random.ints(sizes[1], 0, 30).mapToObj(keyOf).toList();
      Vec<K> leftKeys = Vec.copyOf(type, left);
      Vec<K> rightKeys = Vec.copyOf(type, right);
      Join<K, K> join = leftKeys.join(rightKeys, leftKeys, rightKeys);

      assertThat(pairsOf(join)).isEqualTo(nestedLoop(left, right, false));
      assertThat(pairsOf(join.keepingLeft(keyOf.apply(99))))
          .isEqualTo(nestedLoop(left, right, true));
      assertThat(join.left().toList()).isEqualTo(join.right().toList());
      assertThat(join.unmatchedLeft().toList())
          .isEqualTo(left.stream().filter(key -> !right.contains(key)).toList());
      assertThat(join.unmatchedRight().toList())
          .isEqualTo(right.stream().filter(key -> !left.contains(key)).toList());
    }
  }

  private static List<List<Long>> pairsOf(Join<?, ?> join) {
    List<Long> left = join.leftPositions().toList();
    List<Long> right = join.rightPositions().toList();
    return IntStream.range(0, (int) join.size())
        .mapToObj(i -> List.of(left.get(i), right.get(i)))
        .toList();
  }

  private static List<List<Long>> nestedLoop(List<?> left, List<?> right, boolean keepsLeft) {
    List<List<Long>> pairs = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      for (int j = 0; j < right.size(); j++) {
        if (left.get(i).equals(right.get(j))) {
          pairs.add(List.of((long) i, (long) j));
        }
      }
      if (keepsLeft && !right.contains(left.get(i))) {
        pairs.add(List.of((long) i, -1L));
      }
    }
    return pairs;
  }

  private static Day day(String ticker) {
    return new Day(LocalDate.EPOCH, ticker);
  }
}
