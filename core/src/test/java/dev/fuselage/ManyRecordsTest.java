package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.fuselage.function.Function1;
import dev.fuselage.function.Operator;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import dev.fuselage.type.Length;
import dev.fuselage.type.StoredAs;
import dev.fuselage.type.StructType;
import java.lang.foreign.Arena;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Vectors long enough to be converted by generated loops, and kept as columns. */
@Tag("property")
class ManyRecordsTest {
  private static final int MANY = Threshold.REFLECTED_ELEMENTS.intValue() + 5;
  private static final Map<Integer, Double> LIMITS = Map.of(0, 0.5, 1, 1.5, 2, 2.5);

  private final Random random = new Random(5);
  private final List<Trade> list =
      IntStream.range(0, MANY)
          .mapToObj(
              id ->
                  new Trade(
                      id % 2 == 0, (byte) id, (short) -id, id % 3, id / 8f, random.nextInt(99)))
          .toList();

  record Trade(boolean isBuy, byte lot, short venue, int desk, float fee, double price) {}

  record Every(
      Trade trade,
      char letter,
      Long boxed,
      @StoredAs("uint8") int unsigned,
      @StoredAs("float16") float half,
      Complex complex,
      Month month,
      String text,
      LocalDate date,
      Instant instant) {}

  record Path(@Length(2) int[] steps, String name) {}

  record Clamped(int value) {
    Clamped {
      value = Math.min(value, 5);
    }
  }

  record Scaled(int cents) {
    Scaled {
      cents *= 100;
    }
  }

  @Test
  void everyKindOfFieldGoesInAndComesOut() {
    List<Every> all = IntStream.range(0, MANY).mapToObj(this::every).toList();
    Vec<Every> few = Vec.copyOf(Every.class, all.subList(0, 9));
    Vec<Every> many = Vec.copyOf(Every.class, all);
    assertThat(many.slice(0, 9).mismatch(few)).isEqualTo(-1);
    assertThat(many.toList()).isEqualTo(all);
    assertThat(many.eval().reverse().stream().toList()).isEqualTo(all.reversed());

    Vec<Path> paths =
        Vec.copyOf(Path.class, Collections.nCopies(MANY, new Path(new int[] {4, 7}, "p")));
    assertThat(paths.toList().getLast().steps()).containsExactly(4, 7);
  }

  @Test
  void badElementsAreRefusedByName() {
    assertThatNullPointerException()
        .isThrownBy(() -> endingIn(null))
        .withMessage("an element cannot be null");
    assertThatNullPointerException()
        .isThrownBy(() -> endingIn(new Path(new int[2], null)))
        .withMessageContaining("component name of");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> endingIn(new Path(new int[3], "")))
        .withMessageContaining("holds 2 items, not 3");
  }

  @Test
  void constructorsHaveTheirSay() {
    assertThat(structsOfPositions(Clamped.class).toList())
        .isEqualTo(IntStream.range(0, MANY).mapToObj(Clamped::new).toList());
    assertThatIllegalArgumentException()
        .isThrownBy(structsOfPositions(Scaled.class)::toList)
        .withMessageContaining("cannot be read back");
  }

  @Test
  void aStreamThrowsOnlyOnceItReachesABadElement() {
    Vec<Month> months = Nd.array(new int[] {0, 1, 12}).asVec(Month.class);
    List<Month> seen = new ArrayList<>();
    assertThat(months.stream().findFirst()).contains(Month.JANUARY);
    assertThatIllegalArgumentException().isThrownBy(() -> months.stream().forEach(seen::add));
    assertThat(seen).containsExactly(Month.JANUARY, Month.FEBRUARY);
  }

  @Test
  void aKernelReadsOnlyTheColumnsThatItUses() {
    Vec<Trade> trades = Vec.copyOf(Trade.class, list);
    assertThat(trades.map(t -> t.price() * 2).explain().bytesRead()).isEqualTo(8L * MANY);
    assertThat(trades.eval().map(t -> t.price() * 2).explain().bytesRead()).isEqualTo(8L * MANY);
  }

  @Test
  void columnsAndEveryLayoutOfStructsAgree() {
    StructType type = StructType.of(Trade.class);
    NdArray inNative = Nd.wrap(Arena.ofAuto().allocate(type.byteSize() * MANY, 8), type);
    inNative.assign(Vec.copyOf(Trade.class, list).toNdArray());
    List<Vec<Trade>> layouts =
        List.of(
            Vec.copyOf(Trade.class, list),
            Vec.copyOf(Trade.class, list).eval(),
            inNative.astype(type.packed()).eval().asVec(Trade.class),
            inNative.asVec(Trade.class));
    Function1<Trade, Double> worth =
        t -> (t.isBuy() ? t.lot() : t.venue()) * t.price() + t.fee() + t.desk();
    int[] positions = random.ints(40, 0, MANY - 3).toArray();
    for (Vec<Trade> trades : layouts) {
      assertThat(trades.map(worth).toList()).isEqualTo(list.stream().map(worth).toList());
      assertThat(trades.slice(3, MANY).gather(Vec.wrap(positions)).toList())
          .isEqualTo(IntStream.of(positions).mapToObj(i -> list.get(i + 3)).toList());
      assertThat(trades.filter(t -> t.desk() == 1).eval().toList())
          .isEqualTo(list.stream().filter(t -> t.desk() == 1).toList());
      Vec<Trade> before = trades.copy();
      trades.reverse().set(0, list.getFirst());
      assertThat(List.of(trades.get(-1), before.get(-1)))
          .containsExactly(list.getFirst(), list.getLast());
    }
  }

  @Test
  void plainJavaMapsAndFolds() {
    Vec<Trade> trades = Vec.copyOf(Trade.class, list);
    Vec<Double> limits = trades.map(t -> LIMITS.get(t.desk()));
    assertThat(limits.toList()).isEqualTo(list.stream().map(t -> LIMITS.get(t.desk())).toList());
    assertThat(limits.explain().fallbacks()).hasSize(1);
    assertThat(
            trades
                .zip(Vec.range(MANY), (t, i) -> new Path(new int[2], t.desk() + "/" + i))
                .get(-1)
                .name())
        .isEqualTo(list.getLast().desk() + "/" + (MANY - 1));
    Operator<Trade> dearer =
        (a, b) -> b.price() * LIMITS.get(b.desk()) > a.price() * LIMITS.get(a.desk()) ? b : a;
    assertThat(trades.reduce(dearer)).isEqualTo(list.stream().reduce(dearer));
    assertThatNullPointerException()
        .isThrownBy(() -> Vec.range(MANY).map(i -> LIMITS.get(i.intValue())))
        .withMessage("a lambda returned null");

    Ufunc scaled = Ufunc.of((Integer desk, Double by) -> LIMITS.get(desk) * by);
    NdArray table = scaled.apply(Nd.arange(3).reshape(3, 1), Nd.arange(MANY));
    assertThat(table.at(2, 4).getDouble()).isEqualTo(10);
  }

  @Test
  void plainJavaSeesItsOperandAsItWas() {
    long[] shared = new long[MANY];
    for (Vec<Long> zeros :
        List.of(Vec.wrap(shared), Nd.zeros(DType.INT64, MANY).eval().asVec(Long.class))) {
      List<Long> seen = new ArrayList<>();
      zeros.map(
          x -> {
            if (seen.isEmpty()) {
              zeros.set(-1, 7L);
              shared[MANY - 2] = 7;
            }
            return seen.add(x);
          });
      assertThat(seen).hasSize(MANY).containsOnly(0L);
    }
  }

  private Every every(int i) {
    return new Every(
        list.get(i),
        (char) -i,
        random.nextLong(),
        i & 255,
        i % 64 / 4f,
        new Complex(i, -0.0),
        Month.of(i % 12 + 1),
        "t" + random.nextInt(50),
        LocalDate.ofEpochDay(random.nextInt()),
        Instant.ofEpochMilli(random.nextLong()));
  }

  private static Vec<Path> endingIn(Path last) {
    List<Path> paths = new ArrayList<>(Collections.nCopies(MANY, new Path(new int[2], "")));
    paths.add(last);
    return Vec.copyOf(Path.class, paths);
  }

  private static <R> Vec<R> structsOfPositions(Class<R> type) {
    return Nd.arange(MANY).astype(DType.INT32).view(StructType.of(type)).asVec(type);
  }
}
