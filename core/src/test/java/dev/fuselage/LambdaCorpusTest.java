package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.function.Function1;
import dev.fuselage.function.Function2;
import dev.fuselage.type.Complex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Each lambda, lifted, gives what calling it gives: on edge values, exceptions included, in both
 * tiers.
 */
class LambdaCorpusTest {
  private static final List<Double> DOUBLES =
      List.of(
          0.0,
          -0.0,
          1.0,
          -1.0,
          0.5,
          2.5,
          -2.5,
          3.0,
          0.1,
          7.25,
          100.0,
          -1e-300,
          4.9e-324,
          1e300,
          3e9,
          -1e19,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY);
  private static final List<Float> FLOATS = DOUBLES.stream().map(Double::floatValue).toList();
  private static final List<Integer> INTS =
      List.of(
          0,
          1,
          -1,
          2,
          3,
          5,
          7,
          -7,
          27,
          31,
          32,
          33,
          100,
          255,
          -129,
          65_536,
          Integer.MAX_VALUE,
          Integer.MIN_VALUE);
  private static final List<Long> LONGS =
      Stream.concat(
              INTS.stream().map(Integer::longValue),
              Stream.of(64L, 1L << 40, Long.MAX_VALUE, Long.MIN_VALUE))
          .toList();
  private static final double[] COEFFICIENTS = {1, -0.5, 0.25};
  private static int counter = 3;

  private double rate = 0.25;
  private final int[] table = {4, 8, 15, 16, 23, 42};

  record Point(double x, double y) {
    Point plus(Point other) {
      return new Point(x + other.x, y + other.y);
    }

    double norm() {
      return Math.sqrt(x * x + y * y);
    }
  }

  record Segment(Point from, Point to, boolean open) {}

  record Percent(int value) {
    Percent {
      if (value < 0 || value > 100) {
        throw new IllegalArgumentException("not a percentage: " + value);
      }
    }
  }

  enum Size {
    SMALL(1),
    LARGE(10);

    final int weight;

    Size(int weight) {
      this.weight = weight;
    }
  }

  static final class Tally {
    private long sum;

    void add(long value) {
      sum += value;
    }
  }

  @TestFactory
  Stream<DynamicTest> floats() {
    return cases(
        doubles((x, y) -> x + y * 2 - x / y),
        doubles((x, y) -> -x % y),
        doubles((x, y) -> x < y),
        doubles((x, y) -> !(x >= y)),
        doubles((x, y) -> x > y ? x : y),
        doubles((x, y) -> x <= y || y != 1),
        doubles((x, y) -> x.doubleValue() == y),
        doubles(Double::compare),
        doubles(Double::equals),
        doubles(Double::compareTo),
        doubles(Math::min),
        doubles(Math::max),
        doubles(Math::copySign),
        doubles(Math::nextAfter),
        doubles((x, y) -> Math.abs(x) + Math.signum(y)),
        doubles((x, y) -> Math.floor(x) - Math.ceil(y)),
        doubles((x, _) -> Math.rint(x)),
        doubles((x, _) -> Math.round(x)),
        doubles((x, _) -> Math.ulp(x)),
        doubles((x, _) -> Math.nextUp(x)),
        doubles((x, _) -> Math.getExponent(x)),
        doubles((x, y) -> Math.fma(x, y, 0.1)),
        doubles((x, _) -> Math.toRadians(x)),
        doubles((x, y) -> Math.scalb(x, y.intValue())),
        doubles((x, y) -> Math.clamp(x, -1.0, 2.0) + Math.sqrt(y)),
        doubles((x, y) -> Double.isNaN(x) ^ Double.isFinite(y) ^ x.isInfinite()),
        doubles((x, _) -> Double.doubleToLongBits(x)),
        doubles((x, _) -> Double.hashCode(x)),
        doubles((x, y) -> x.intValue() + y.longValue()),
        doubles((x, y) -> (byte) x.doubleValue() + (char) y.doubleValue() + (short) (x * y)),
        doubles((x, _) -> x.floatValue()),
        doubles(Scalars::floorDiv),
        doubles(Scalars::floorMod),
        doubles((x, _) -> Scalars.erf(x)),
        floats((x, y) -> x * y + x / 3),
        floats((x, y) -> x % y),
        floats(Float::compare),
        floats((x, y) -> Math.round(x) + Math.max(x, y)),
        floats((x, _) -> Float.float16ToFloat(Float.floatToFloat16(x))),
        floats((x, y) -> Float.floatToIntBits(x) >>> 1 > y));
  }

  @TestFactory
  Stream<DynamicTest> elementaryFunctions() {
    return cases(
        close(Math::pow),
        close(Math::atan2),
        close(Math::hypot),
        close((x, _) -> Math.pow(x, 2)),
        close((x, _) -> Math.exp(x)),
        close((x, _) -> Math.expm1(x)),
        close((x, _) -> Math.log(x)),
        close((x, _) -> Math.log10(x)),
        close((x, _) -> Math.log1p(x)),
        close((x, _) -> Math.sin(x)),
        close((x, _) -> Math.cos(x)),
        close((x, _) -> Math.tan(x)),
        close((x, _) -> Math.asin(x)),
        close((x, _) -> Math.acos(x)),
        close((x, _) -> Math.atan(x)),
        close((x, _) -> Math.sinh(x)),
        close((x, _) -> Math.cosh(x)),
        close((x, _) -> Math.tanh(x)),
        close((x, _) -> Math.cbrt(x)));
  }

  @TestFactory
  Stream<DynamicTest> integers() {
    return cases(
        ints((a, b) -> a * b + a - b),
        ints((a, b) -> a / b),
        ints((a, b) -> a % b),
        ints((a, b) -> b == 0 ? -1 : a / b),
        ints((a, _) -> a / 4 + a % 8 + a / 7),
        ints((a, b) -> (a << b) ^ (a >> b) ^ (a >>> b)),
        ints((a, b) -> ~a & (b | 5)),
        ints(Math::floorDiv),
        ints(Math::floorMod),
        ints(Math::ceilDiv),
        ints(Math::addExact),
        ints(Math::multiplyExact),
        ints((a, _) -> Math.abs(a) + Math.negateExact(a)),
        ints(Integer::compareUnsigned),
        ints(Integer::divideUnsigned),
        ints(Integer::rotateRight),
        ints(
            (a, b) ->
                Integer.bitCount(a) + Integer.numberOfLeadingZeros(b) + Integer.highestOneBit(a)),
        ints((a, _) -> Integer.reverse(a) + Integer.reverseBytes(a) + Integer.signum(a)),
        ints((a, _) -> (byte) (int) a),
        ints((a, _) -> (char) (int) a),
        ints((a, b) -> (float) a / b),
        ints((a, b) -> Objects.equals(a, b)),
        longs((a, b) -> a * b - a / b),
        longs((a, b) -> (a << b) + (a >>> b) + (a >> b)),
        longs(Math::multiplyHigh),
        longs(Math::unsignedMultiplyHigh),
        longs(Math::multiplyExact),
        longs(Math::subtractExact),
        longs((a, _) -> Math.toIntExact(a)),
        longs(Long::remainderUnsigned),
        longs(Long::compare),
        longs((a, b) -> Long.numberOfTrailingZeros(a) + Long.lowestOneBit(b)),
        longs((a, b) -> (double) a + (float) b),
        longs(Scalars::maxUnsigned),
        longs((a, _) -> Scalars.unsignedToDouble(a)),
        longs((a, b) -> Math.clamp(a, -5, 300) + Long.hashCode(b)));
  }

  @TestFactory
  Stream<DynamicTest> branches() {
    return cases(
        ints((a, b) -> a > 0 && b / a > 1 || a == -7),
        ints((a, b) -> (a > b) == (b > 3)),
        ints((a, b) -> a > 0 ? (b > 0 ? 1 : 2) : b > 0 ? 3 : 4),
        ints(
            (a, b) ->
                switch (a) {
                  case 0, 1 -> b;
                  case 2 -> 100 / b;
                  case 3 -> throw new IllegalStateException("three and " + b);
                  default -> -b;
                }),
        ints(
            (a, b) ->
                switch (a) {
                  case -129 -> 1;
                  case 65_536 -> b;
                  default -> 0;
                }),
        ints(LambdaCorpusTest::fallsThrough),
        ints(
            (a, b) ->
                switch (a > b ? Size.LARGE : Size.SMALL) {
                  case SMALL -> a;
                  case LARGE -> b;
                }),
        ints((a, b) -> (a > b ? Size.LARGE : Size.SMALL).weight),
        ints((a, _) -> a > 3 ? Size.LARGE : Size.SMALL),
        ints(
            (a, b) -> {
              assert a != 5 : "five";
              return a + b;
            }));
  }

  @TestFactory
  Stream<DynamicTest> loops() {
    return cases(
        longs(LambdaCorpusTest::gcd),
        longs(LambdaCorpusTest::collatz),
        ints(LambdaCorpusTest::nestedExits),
        doubles(LambdaCorpusTest::escapeTime),
        ints(LambdaCorpusTest::digits),
        ints(LambdaCorpusTest::insertionSort),
        ints(LambdaCorpusTest::smallHistogram),
        doubles(
            (x, _) -> {
              double sum = 0;
              for (double coefficient : COEFFICIENTS) {
                sum = sum * x + coefficient;
              }
              return sum;
            }),
        ints(
            (a, b) -> {
              int total = 0;
              for (int i = 0; i < 500; i++) {
                total += i * a ^ b;
              }
              return total;
            }),
        ints(
            (a, b) -> {
              int total = 0;
              for (int i = 0; i < Math.min(a, 40); i++) {
                total += 1000 / (b - i);
              }
              return total;
            }),
        ints(
            (a, b) -> {
              boolean odd = false;
              Point at = new Point(0, b);
              for (int left = a & 15; left > 0; left--) {
                odd = !odd;
                at = at.plus(new Point(odd ? 1 : -2, left));
              }
              return new Segment(at, new Point(a, b), odd);
            }),
        ints(
            (a, b) -> {
              Tally tally = new Tally();
              for (int i = 0; i < (a & 7); i++) {
                tally.add((long) i * b);
              }
              return tally.sum;
            }));
  }

  @TestFactory
  Stream<DynamicTest> objectsAndCaptures() {
    double scale = 1.5;
    Point origin = new Point(1, -2);
    Function1<Double, Double> twice = x -> 2 * x;
    double[][] matrix = {{1, 2, 3}, {4, 5, 6}};
    NdArray grid = Nd.arange(12).reshape(3, 4).slice("::-1");
    Vec<Point> points = Vec.of(origin, new Point(3, 4));
    RandomKey key = RandomKey.of(9);
    Size size = Size.LARGE;
    return cases(
        doubles((x, y) -> x * scale + y * rate + counter),
        doubles(Point::new),
        doubles((x, y) -> new Point(x, y).plus(origin).norm()),
        doubles((x, y) -> x > y ? origin : new Point(y, x)),
        doubles((x, y) -> new Point(x, 1).equals(new Point(y, 1))),
        doubles((x, y) -> twice.apply(x) + twice.apply(y)),
        doubles((x, _) -> twice.andThen(twice).apply(x)),
        doubles((x, y) -> applyTwice(z -> z * y, x)),
        doubles(this::discounted),
        doubles((x, y) -> new Complex(x, y).mul(new Complex(y, 2)).conj()),
        ints((a, _) -> new Percent(a)),
        ints((a, _) -> table[a]),
        ints((a, b) -> a >= 0 && a < table.length ? table[a] : b),
        ints((a, b) -> matrix[a][b] + matrix.length),
        ints((a, b) -> new int[] {a, b, 7}[b]),
        ints((a, b) -> grid.at(a, b).getLong()),
        ints((a, _) -> grid.atFlat(a).getDouble() + grid.shape(1) + grid.size()),
        ints((a, b) -> grid.slice(Index.at(a % 3), Index.from(b).step(-2)).size()),
        ints((a, b) -> grid.slice("1:, ::2").transpose().at(a & 1, b % 2).getInt()),
        ints((a, _) -> points.get(a).norm() + points.size()),
        ints((a, _) -> size == Size.LARGE ? a * size.weight : 0),
        longs((a, b) -> key.split(a).randomAt(b) + key.normalAt(a)),
        longs((a, b) -> RandomKey.of(a).integerAt(3, b) ^ key.bitsAt(b)));
  }

  private double discounted(double amount, double years) {
    return amount / (1 + rate * years);
  }

  private static double applyTwice(DoubleUnaryOperator function, double x) {
    return function.applyAsDouble(function.applyAsDouble(x));
  }

  @SuppressWarnings({"fallthrough", "checkstyle:FallThrough"})
  private static int fallsThrough(int a, int b) {
    int result = b;
    switch (a) {
      case 1:
        result += 10;
      case 2:
        result *= 3;
        break;
      case 5:
        return -1;
      default:
        result--;
    }
    return result;
  }

  private static long gcd(long first, long second) {
    long a = first;
    long b = second;
    while (b != 0) {
      long rest = a % b;
      a = b;
      b = rest;
    }
    return a;
  }

  private static int collatz(long start, long limit) {
    int steps = 0;
    for (long n = start; n > 1 && steps < Math.min(limit, 200); steps++) {
      n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    }
    return steps;
  }

  private static int nestedExits(int a, int b) {
    int count = 0;
    outer:
    for (int i = 0; i < (a & 15); i++) {
      for (int j = 0; j < 9; j++) {
        if (j > i) {
          continue outer;
        } else if (i * j == b) {
          return -count;
        } else if (count > 50) {
          break outer;
        } else if ((i + j) % 3 != 0) {
          count += j;
        }
      }
      count++;
    }
    return count;
  }

  private static int escapeTime(double re, double im) {
    double x = 0;
    double y = 0;
    for (int step = 0; step < 100; step++) {
      if (x * x + y * y > 4) {
        return step;
      }
      double next = x * x - y * y + re;
      y = 2 * x * y + im;
      x = next;
    }
    return -1;
  }

  private static int digits(int value, int base) {
    int count = 0;
    int rest = value;
    do {
      rest /= 2 + (base & 7);
      count++;
    } while (rest != 0);
    return count;
  }

  private static int insertionSort(int a, int b) {
    int[] values = {a, b, 5, a ^ b};
    for (int i = 1; i < values.length; i++) {
      for (int j = i; j > 0 && values[j - 1] > values[j]; j--) {
        int moved = values[j];
        values[j] = values[j - 1];
        values[j - 1] = moved;
      }
    }
    return values[1] * 31 + values[3];
  }

  private static long smallHistogram(int a, int b) {
    long[] counts = new long[4];
    for (int rest = a; rest != 0; rest >>>= 2) {
      counts[rest & 3] += 2;
    }
    return counts[b & 3]++ + counts[0];
  }

  private record Case<T>(List<T> edges, Function2<T, T, ?> lambda, int ulps) {
    void check(Device.Simd simd) {
      List<T> firsts = new ArrayList<>();
      List<T> seconds = new ArrayList<>();
      List<Object> expected = new ArrayList<>();
      for (T a : edges) {
        for (T b : edges) {
          Throwable thrown = catchThrowable(() -> expected.add(lambda.apply(a, b)));
          if (thrown == null) {
            firsts.add(a);
            seconds.add(b);
          } else {
            assertThatThrownBy(
                    () -> lifted(simd, Collections.nCopies(40, a), Collections.nCopies(40, b)),
                    "at %s, %s",
                    a,
                    b)
                .isInstanceOf(thrown.getClass())
                .hasMessage(thrown.getMessage());
          }
        }
      }
      List<?> actual = lifted(simd, firsts, seconds);
      assertThat(actual).hasSameSizeAs(expected);
      for (int i = 0; i < actual.size(); i++) {
        if (ulps > 0 && expected.get(i) instanceof Double want && Double.isFinite(want)) {
          assertThat((Double) actual.get(i))
              .as("at %s, %s", firsts.get(i), seconds.get(i))
              .isCloseTo(want, within(ulps * Math.ulp(want)));
        } else {
          assertThat(actual.get(i))
              .as("at %s, %s", firsts.get(i), seconds.get(i))
              .isEqualTo(expected.get(i));
        }
      }
    }

    @SuppressWarnings("unchecked")
    private List<?> lifted(Device.Simd simd, List<T> firsts, List<T> seconds) {
      Class<T> type = (Class<T>) edges.getFirst().getClass();
      return Device.current()
          .withSimd(simd)
          .call(
              () -> {
                Vec<?> results = Vec.copyOf(type, firsts).zip(Vec.copyOf(type, seconds), lambda);
                assertThat(results.explain().fallbacks()).isEmpty();
                return results.toList();
              });
    }
  }

  private static Stream<DynamicTest> cases(Case<?>... cases) {
    return IntStream.range(0, cases.length)
        .boxed()
        .flatMap(
            i ->
                Stream.of(Device.Simd.NEVER, Device.Simd.ALWAYS)
                    .map(
                        simd ->
                            DynamicTest.dynamicTest(
                                "lambda " + i + " with SIMD " + simd, () -> cases[i].check(simd))));
  }

  private static <R> Case<Double> doubles(Function2<Double, Double, R> lambda) {
    return new Case<>(DOUBLES, lambda, 0);
  }

  private static Case<Double> close(Function2<Double, Double, Double> lambda) {
    return new Case<>(DOUBLES, lambda, 4);
  }

  private static <R> Case<Float> floats(Function2<Float, Float, R> lambda) {
    return new Case<>(FLOATS, lambda, 0);
  }

  private static <R> Case<Integer> ints(Function2<Integer, Integer, R> lambda) {
    return new Case<>(INTS, lambda, 0);
  }

  private static <R> Case<Long> longs(Function2<Long, Long, R> lambda) {
    return new Case<>(LONGS, lambda, 0);
  }
}
