package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.function.Function1;
import dev.fuselage.type.DType;
import dev.fuselage.type.Length;
import dev.fuselage.type.StructType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Where Java's objects are more than their numbers, a lambda still gives what Java gives. */
class LambdaAgreementTest {
  private static final long ODD = (1L << 53) + 1;
  private static final List<Long> INPUTS = List.of(-2L, 0L, 1L, 2L, 5L, 360L, ODD);

  enum Trade {
    BUY(10),
    SELL(20),
    HOLD(30);

    final int fee;

    Trade(int fee) {
      this.fee = fee;
    }

    int ordinal(int offset) {
      return fee + offset;
    }

    boolean equals(Trade other) {
      return fee + other.fee == 30;
    }
  }

  record Angle(int degrees) implements Comparable<Angle> {
    @Override
    public boolean equals(Object other) {
      return other instanceof Angle angle && (angle.degrees - degrees) % 360 == 0;
    }

    @Override
    public int hashCode() {
      return Math.floorMod(degrees, 360);
    }

    @Override
    public int compareTo(Angle other) {
      return hashCode() - other.hashCode();
    }
  }

  record Pose(Angle angle) {}

  record Tagged(Number number, Trade trade) {}

  record Doubled(long value) {
    @Override
    public long value() {
      return 2 * value;
    }
  }

  record Wrapped(long degrees) {
    Wrapped {
      degrees = Math.floorMod(degrees, 360);
    }
  }

  record Cents(long amount) {
    Cents {
      amount *= 100;
    }
  }

  record Positive(long value) {
    Positive {
      if (value <= 0) {
        throw new IllegalArgumentException("not positive: " + value);
      }
    }
  }

  record Described(long value) {
    Described {
      if (value < 0) {
        throw new IllegalArgumentException("%d is negative".formatted(value));
      }
    }
  }

  record Pair(@Length(2) long[] items) {
    Pair {
      items = items.clone();
    }
  }

  interface Scaling extends Function1<Long, Long> {
    default Long apply(long a, long b) {
      return apply(a) - apply(b);
    }
  }

  @Test
  void aChoiceBetweenTheFirstTwoConstantsIsAnEnumLikeAnyOther() {
    compiles(x -> (x > 0 ? Trade.SELL : Trade.BUY).fee);
    compiles(x -> (x > 0 ? Trade.SELL : Trade.BUY) == Trade.SELL);
    compiles(x -> (x > 0 ? Trade.BUY : Trade.SELL) == Trade.HOLD);
    compiles(x -> (x > 0 ? Trade.SELL : Trade.BUY).compareTo(x > 1 ? Trade.BUY : Trade.SELL));
    compiles(x -> Objects.equals(x > 0 ? Trade.SELL : Trade.BUY, Trade.HOLD));
  }

  @Test
  void anOverloadIsNotTheMethodThatItIsNamedAfter() {
    compiles(x -> Trade.SELL.ordinal(x.intValue()));
    compiles(x -> (x > 0 ? Trade.SELL : Trade.HOLD).equals(Trade.BUY));
    Scaling triple = x -> 3 * x;
    compiles(x -> triple.apply(x, 1));
  }

  private static Number mixed(long x) {
    if (x > 3) {
      return x;
    }
    if (x > 0) {
      return (int) x;
    }
    return 0.5f;
  }

  @Test
  void boxesOfSeveralTypesKeepTheirOwn() {
    compiles(x -> mixed(x).longValue());
    compiles(x -> mixed(x).intValue() + mixed(x).doubleValue());
    compiles(x -> mixed(x) instanceof Integer);
    compiles(x -> mixed(x).equals(1) || Long.valueOf(5).equals(mixed(x)));
    compiles(x -> new Tagged(x, Trade.BUY).equals(new Tagged(x.intValue(), Trade.BUY)));
    agrees(x -> mixed(x).hashCode());
    agrees(x -> mixed(x) instanceof Long whole ? (long) whole : -1L);
    agrees(
        x -> {
          Number last = x;
          for (int i = 0; i < x % 4; i++) {
            last = i;
          }
          return last instanceof Long;
        });
  }

  @Test
  void mixedResultsAreNeverRounded() {
    Function1<Long, Number> intOrFloat = x -> x > 0 ? (Number) x.intValue() : (Number) 0.5f;
    assertThat(Vec.of(16_777_217L, 0L).map(intOrFloat).toList()).containsExactly(16_777_217.0, 0.5);
    for (Function1<Long, Number> lambda :
        List.<Function1<Long, Number>>of(x -> mixed(x), x -> mixed(Long.parseLong("" + x)))) {
      assertThat(Vec.of(5L, 0L).map(lambda).toList()).containsExactly(5.0, 0.5);
      assertThatThrownBy(() -> Vec.of(ODD, 0L).map(lambda).eval())
          .isInstanceOf(ArithmeticException.class)
          .hasMessageContaining("9007199254740993");
    }
  }

  @Test
  void aRecordsOwnMethodsAreTheOnesThatRun() {
    agrees(x -> new Pose(new Angle(x.intValue())).equals(new Pose(new Angle(0))));
    agrees(x -> Objects.equals(new Angle(x.intValue()), new Angle(0)));
    agrees(x -> new Pose(new Angle(x.intValue())).hashCode());
    compiles(x -> new Angle(x.intValue()).equals(new Angle(0)));
    assertThat(Vec.of(new Angle(20), new Angle(370)).sort(Comparator.naturalOrder()).get(0).degrees)
        .isEqualTo(370);
  }

  @Test
  void aRecordIsStoredAsItsFieldsWhateverItsAccessorsGive() {
    Vec<Doubled> stored = Vec.of(new Doubled(3));
    assertThat(stored.get(0)).isEqualTo(new Doubled(3));
    assertThat(stored.map(Doubled::value).get(0)).isEqualTo(6);
    compiles(Doubled::new);
    agrees(x -> new Doubled(Long.parseLong("" + x)));
  }

  private static <T> Vec<T> viewed(Class<T> record, long... fields) {
    return Nd.array(fields).view(StructType.of(record)).asVec(record);
  }

  @Test
  void aLambdaSeesStoredBytesAsTheConstructorLeavesThem() {
    Vec<Wrapped> angles = viewed(Wrapped.class, 400, -1, 7);
    assertThat(compiled(angles.map(Wrapped::degrees)))
        .containsExactly(40L, 359L, 7L)
        .isEqualTo(angles.stream().map(Wrapped::degrees).toList());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> viewed(Positive.class, 1, 0).map(Positive::value).eval())
        .withMessage("not positive: 0");
    assertThat(compiled(viewed(Described.class, 4).map(Described::value))).containsExactly(4L);
    assertThat(compiled(viewed(Pair.class, 4, 5).map(pair -> pair.items()[1]))).containsExactly(5L);
  }

  @Test
  void aConstructorThatChangesItsOwnResultsNeverDoesSoTwice() {
    Vec<Cents> cents = Vec.of(new Cents(3));
    assertThat(compiled(cents.map(Cents::amount))).containsExactly(300L);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> cents.get(0))
        .withMessageContaining("record Cents cannot be read back");
  }

  @Test
  void aWriteToARowShowsInItsMatrix() {
    double[][] matrix = {{1}, {2}};
    for (double[] row : List.of(new double[1], matrix[0], new double[1])) {
      matrix[0][0] = 1;
      Parallel.forEach(
          1,
          i -> {
            row[0] = 5;
            row[0] = matrix[(int) i][0] + 1;
          });
      assertThat(row[0]).isEqualTo(row == matrix[0] ? 6 : 2);
    }
    NdArray wrapped = Nd.wrap(matrix[1]);
    Parallel.forEach(
        1,
        i -> {
          wrapped.at(0).set(5);
          wrapped.at(0).set(matrix[(int) i + 1][0] + 1);
        });
    assertThat(matrix[1][0]).isEqualTo(6);
  }

  @Test
  void aWriteShowsInEveryWrapOfItsMemory() {
    try (Arena arena = Arena.ofShared()) {
      MemorySegment memory = arena.allocate(24, 8);
      NdArray front = Nd.wrap(memory.asSlice(0, 16), DType.INT64, 2);
      NdArray back = Nd.wrap(memory.asSlice(8, 16), DType.INT64, 2);
      Parallel.forEach(
          1,
          _ -> {
            front.at(1).set(5);
            front.at(0).set(back.at(0).getLong() + 1);
          });
      assertThat(front.toLongArray()).containsExactly(6, 5);
    }
    long[] values = new long[5000];
    Vec<Long> same = Vec.wrap(values);
    Parallel.forEach(
        values.length,
        i -> {
          values[(int) i] = i;
          values[(int) i] = same.get(i) + 1;
        });
    assertThat(same.toList()).isEqualTo(Vec.range(1, 5001, 1).toList());
  }

  static final class Scales {
    static long called = 1;
    static long made = 1;
    static long untouched = 1;

    private Scales() {}
  }

  static final class Called {
    static {
      Scales.called = 5;
    }

    private Called() {}

    static long scale(long x) {
      return x * Scales.called;
    }
  }

  static final class Made {
    static {
      Scales.made = 7;
    }

    long scale(long x) {
      return x * Scales.made;
    }
  }

  static final class Unreached {
    static {
      Scales.untouched = 9;
    }

    private Unreached() {}

    static long same(long x) {
      return x;
    }
  }

  static final class Registered {
    static {
      register();
    }

    private Registered() {}

    private static void register() {
      Scales.untouched = 8;
    }

    static long same(long x) {
      return x;
    }
  }

  static final class Patching {
    static {
      Weights.TABLE[0] = 100;
    }

    private Patching() {}

    static long same(long x) {
      return x;
    }
  }

  static final class Weights {
    static final long[] TABLE = {1};

    private Weights() {}
  }

  static final class Broken {
    static final long LIMIT = Long.parseLong("none");

    private Broken() {}
  }

  static final class Early {
    static final long BEFORE = plusStep();
    static final long STEP = Long.parseLong("4");

    private Early() {}

    static long plusStep() {
      return Vec.of(1L).map(x -> x + STEP).get(0);
    }
  }

  @Test
  void staticInitialisersRunIfJavaWouldRunThem() {
    assertThat(compiled(Vec.of(2L).map(x -> Called.scale(x)))).containsExactly(10L);
    assertThat(compiled(Vec.of(2L).map(x -> new Made().scale(x)))).containsExactly(14L);
    assertThat(Vec.of(2L).map(x -> x < 0 ? Unreached.same(x) : Scales.untouched).get(0)).isOne();
    assertThat(Vec.of(2L).map(x -> x < 0 ? Registered.same(x) : Scales.untouched).get(0)).isOne();
    assertThat(Vec.of(2L).map(x -> x < 0 ? Patching.same(x) : Weights.TABLE[0]).get(0)).isOne();
    assertThat(Vec.of(2L).map(x -> x < 0 ? Broken.LIMIT : x).get(0)).isEqualTo(2);
    assertThat(List.of(Early.BEFORE, Early.plusStep())).containsExactly(1L, 5L);
  }

  private long one() {
    return 1;
  }

  @Test
  void onlyThePathsThatAreTakenFail() {
    NdArray vector = Nd.arange(3);
    agrees(x -> x == 99 ? vector.at(0, 0).getLong() : x);
    LambdaAgreementTest nobody = null;
    assertThatNullPointerException().isThrownBy(() -> Vec.of(1L).map(_ -> nobody.one()).eval());
  }

  @Test
  void aMessageMayBeMadeAsKotlinsRequireMakesIt() {
    Function1<Long, Long> checked =
        x -> {
          if (x < 0) {
            Object message = "negative: " + String.valueOf(x);
            throw new IllegalArgumentException(message.toString());
          }
          return x;
        };
    assertThat(compiled(Vec.of(1L).map(checked))).containsExactly(1L);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Vec.of(-1L).map(checked).eval())
        .withMessage("negative: -1");
  }

  @Test
  void plainJavaNeedNotDeclareTheClassOfItsResults() {
    Function1<Long, Object> length = x -> ("" + x).length();
    agrees(length);
    assertThat(Vec.of(7L).map(length).explain().fallbacks()).hasSize(1);
  }

  private static <T> List<T> compiled(Vec<T> results) {
    assertThat(results.explain().fallbacks()).isEmpty();
    return results.toList();
  }

  private static <R> void compiles(Function1<Long, R> lambda) {
    assertThat(compiled(Vec.copyOf(Long.class, INPUTS).map(lambda)))
        .isEqualTo(INPUTS.stream().map(lambda).toList());
  }

  private static <R> void agrees(Function1<Long, R> lambda) {
    assertThat(Vec.copyOf(Long.class, INPUTS).map(lambda).toList())
        .isEqualTo(INPUTS.stream().map(lambda).toList());
  }
}
