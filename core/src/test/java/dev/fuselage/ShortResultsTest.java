package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.type.DType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What short loops compute, against plain Java. */
@Tag("property")
class ShortResultsTest {
  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 15, 16, 17, 31, 511, 512, 513, 1025, 2049, 3584, 9000})
  void everyTermOfASumCountsOnce(int length) {
    long[] terms = new Random(length).longs(3L * length, -1000, 1000).toArray();
    long[] byRow = new long[3];
    long[] byColumn = new long[3];
    for (int i = 0; i < terms.length; i++) {
      byRow[i / length] += terms[i];
      byColumn[i % 3] += terms[i];
    }
    for (DType dtype : new DType[] {DType.INT16, DType.INT64, DType.FLOAT32, DType.FLOAT64}) {
      NdArray values = Nd.array(terms).astype(dtype).eval();
      assertThat(values.reshape(3, length).sum(1).toLongArray()).isEqualTo(byRow);
      assertThat(values.reshape(length, 3).sum(0).toLongArray()).isEqualTo(byColumn);
    }
  }

  /** The shapes lie on both sides of each size at which a product takes another loop. */
  @ParameterizedTest
  @MethodSource("seeds")
  void aProductIsTheSumOfItsTerms(int seed) {
    Random random = new Random(seed);
    int rows = pick(random, 1, 1, 3, 5, 6, 16, 65);
    int columns = pick(random, 1, 1, 3, 4, 15, 16, 41);
    int depth = rows * columns > 20 ? pick(random, 0, 1, 32, 33, 257) : pick(random, 33, 600, 4100);
    DType dtype = random.nextBoolean() ? DType.FLOAT32 : DType.FLOAT64;
    NdArray a = wholeNumbers(random, dtype, rows, depth);
    NdArray b = wholeNumbers(random, dtype, depth, columns);
    long[] left = a.toLongArray();
    long[] right = b.toLongArray();
    long[] expected = new long[rows * columns];
    for (int i = 0; i < expected.length; i++) {
      for (int k = 0; k < depth; k++) {
        expected[i] += left[i / columns * depth + k] * right[k * columns + i % columns];
      }
    }
    assertThat(a.matmul(b).toLongArray()).isEqualTo(expected);
    assertThat(Nd.stack(a, a.neg()).matmul(b).get(1).neg().toLongArray()).isEqualTo(expected);
  }

  /** Threads share a product from 65,536 terms, but only one that closely follows another. */
  @ParameterizedTest
  @ValueSource(ints = {63, 255, 256, 301, 500})
  void aRepeatedProductWithAVectorHasTheBitsOfOneThread(int side) {
    NdArray matrix = Nd.defaultRng(side).standardNormal(side, 257).eval();
    NdArray vector = Nd.defaultRng(1).standardNormal(257).eval();
    for (NdArray rows : List.of(matrix, matrix.transpose().copy().eval().transpose())) {
      double[] expected = rows.on(Device.cpu().withThreads(1)).matmul(vector).toDoubleArray();
      assertThat(expected[side - 1])
          .isCloseTo(rows.get(side - 1).mul(vector).sum().toDouble(), within(1e-11));
      NdArray shared = rows.on(Device.cpu().withThreads(3));
      List<NdArray> products =
          IntStream.range(0, 30).mapToObj(_ -> shared.matmul(vector).eval()).toList();
      assertThat(products).allSatisfy(p -> assertThat(p.toDoubleArray()).isEqualTo(expected));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void countsAndMediansAreThoseOfPlainJava(int seed) {
    Random random = new Random(seed);
    int bound = pick(random, 1, 9, 65_535, 70_000);
    long[] numbers = random.longs(pick(random, 1, 2, 255, 1024, 1025), 0, bound).toArray();
    numbers[0] = bound - 1;
    long[] counts = new long[bound];
    LongStream.of(numbers).forEach(number -> counts[(int) number]++);
    NdArray values = Nd.array(numbers).slice(random.nextBoolean() ? "::-1" : ":");
    assertThat(Nd.bincount(values).toLongArray()).isEqualTo(counts);
    assertThatIllegalArgumentException().isThrownBy(() -> Nd.bincount(values.sub(bound)));
    long[] sorted = LongStream.of(numbers).sorted().toArray();
    double median = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2.0;
    assertThat(Nd.median(values).toDouble()).isEqualTo(median);
    assertThat(Nd.median(Nd.concatenate(values, Nd.array(new double[] {Double.NaN}))).toDouble())
        .isNaN();
  }

  @Test
  void aLongDotProductOfFloatsIsAccurate() {
    NdArray tenths = Nd.full(new long[] {200_000}, 0.1, DType.FLOAT32).eval();
    double exact = new BigDecimal(0.1f).pow(2).multiply(BigDecimal.valueOf(200_000)).doubleValue();
    assertThat(tenths.matmul(tenths).toDouble()).isCloseTo(exact, within(exact * 5e-6));
  }

  @Test
  void anExtremeIsTheFirstOfEqualsAndAnyNaNBeforeAll() {
    double nan = Double.NaN;
    NdArray rows =
        Nd.array(new double[][] {{1, 7, 7, -0.0, 0}, {9, nan, 99, nan, -9}, {nan, 1, 2, 3, nan}});
    for (NdArray values : new NdArray[] {rows, rows.astype(DType.FLOAT32)}) {
      assertThat(values.argmax(1).toLongArray()).containsExactly(1, 1, 0);
      assertThat(values.argmin(1).toLongArray()).containsExactly(3, 1, 0);
      assertThat(values.slice("::-1").argmax(0).toLongArray()).containsExactly(0, 1, 1, 1, 0);
    }
  }

  @Test
  void aGatherRefusesEveryIndexOutOfBounds() {
    NdArray values = Nd.array(new double[] {1, 2, 3});
    assertThat(values.get(Nd.array(new int[] {-3, 2, -1})).toLongArray()).containsExactly(1, 3, 3);
    for (long index : new long[] {3, -4, Long.MAX_VALUE, Long.MIN_VALUE, 1L << 32}) {
      assertThatExceptionOfType(IndexOutOfBoundsException.class)
          .isThrownBy(() -> values.get(Nd.array(new long[] {0, index})))
          .withMessageContaining("index " + index + " is out of bounds");
    }
  }

  @Test
  void constantIndicesEachPickAnElement() {
    NdArray values = Nd.array(new long[] {7, 8, 9, 10});
    assertThat(values.get(Nd.ones(DType.INT64, 3)).toLongArray()).containsExactly(8, 8, 8);
    assertThat(values.take(Nd.zeros(DType.INT32, 2)).toLongArray()).containsExactly(7, 7);
    assertThat(values.reshape(2, 2).get(Nd.ones(DType.INT64, 2)).toLongArray())
        .containsExactly(9, 10, 9, 10);
    assertThat(values.get(Nd.ones(DType.INT64, 0)).size()).isZero();
  }

  @Test
  void manySumsOfNothingStayLazy() {
    assertThat(Nd.zeros(1L << 40, 0).eval().sum(1).size()).isEqualTo(1L << 40);
  }

  @Test
  void paddingTimesAnInfiniteWeightSpoilsNoConvolution() {
    double infinity = Double.POSITIVE_INFINITY;
    NdArray full =
        Nd.convolve(
            Nd.array(new double[] {1, 2, 3}),
            Nd.array(new double[] {infinity, 5}),
            ConvolveMode.FULL);
    assertThat(full.toDoubleArray()).containsExactly(infinity, infinity, infinity, 15);
  }

  private static int pick(Random random, int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static NdArray wholeNumbers(Random random, DType dtype, int rows, int columns) {
    NdArray flat =
        Nd.array(random.longs((long) rows * columns, -9, 10).toArray()).astype(dtype).eval();
    return random.nextInt(3) == 0
        ? flat.reshape(columns, rows).transpose()
        : flat.reshape(rows, columns);
  }

  /** Half of such a product is copied, from 64 rows and 64 terms. */
  @ParameterizedTest
  @CsvSource({"63, 70", "70, 63", "64, 64", "97, 300", "301, 65", "65, 8300", "800, 64"})
  void aMatrixTimesItsTransposeHasTheBitsOfAnyProduct(int side, int depth) {
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
      NdArray stored = Nd.defaultRng(side).standardNormal(depth, side).astype(dtype).eval();
      for (NdArray a : List.of(stored.transpose(), stored.transpose().copy().eval())) {
        double[] expected = a.matmul(a.transpose().neg().eval()).neg().toDoubleArray();
        for (int threads = 1; threads <= 3; threads++) {
          NdArray left = a.on(Device.cpu().withThreads(threads));
          assertThat(Arrays.equals(left.matmul(left.transpose()).toDoubleArray(), expected))
              .isTrue();
        }
      }
    }
  }

  /** A plain divisor that is a power of two takes a shift, and an array of divisors never does. */
  @ParameterizedTest
  @ValueSource(ints = {5, 1500})
  void aPlainDivisorGivesWhatAnArrayOfThemGives(int length) {
    NdArray bits = Nd.array(new Random(length).longs(length).toArray());
    for (DType dtype :
        List.of(
            DType.BOOL,
            DType.INT8,
            DType.UINT8,
            DType.INT16,
            DType.UINT32,
            DType.INT64,
            DType.UINT64)) {
      NdArray a = bits.astype(dtype).eval();
      long widest = dtype.byteSize() == Long.BYTES ? 1L << 62 : 32;
      for (long divisor : new long[] {0, 1, 2, 3, 8, 64, widest, dtype == DType.UINT8 ? 128 : 96}) {
        NdArray quotients = Nd.floorDivide(a, divisor);
        NdArray divisors = Nd.array(new long[] {divisor}).astype(quotients.dtype());
        assertThat(quotients.dtype()).isEqualTo(dtype == DType.BOOL ? DType.INT64 : dtype);
        assertThat(quotients.toLongArray()).isEqualTo(Nd.floorDivide(a, divisors).toLongArray());
        assertThat(a.mod(divisor).toLongArray()).isEqualTo(a.mod(divisors).toLongArray());
      }
    }
    assertThatExceptionOfType(ArithmeticException.class)
        .isThrownBy(() -> bits.astype(DType.INT8).mod(128));
  }
}
