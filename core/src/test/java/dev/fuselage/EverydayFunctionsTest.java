package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.type.DType;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What the scripts' recorded answers do not reach: long arrays, traces and lambdas. */
class EverydayFunctionsTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void aStridedViewReadsItsBaseOrIsRefused() {
    int refused = 0;
    for (int trial = 0; trial < 300; trial++) {
      int size = trial % 10 == 0 ? 100_000 : 60;
      int first = random.nextInt(size);
      long[] shape = {1 + random.nextInt(4), 1 + random.nextInt(size / 4)};
      long[] steps = random.longs(2, -3, 4).toArray();
      NdArray base = Nd.arange(size).mul(1).slice(Index.from(first));
      long[] strides = {8 * steps[0], 8 * steps[1]};
      long[] expected =
          LongStream.range(0, shape[0] * shape[1])
              .map(i -> first + i / shape[1] * steps[0] + i % shape[1] * steps[1])
              .toArray();
      if (Arrays.stream(expected).anyMatch(position -> position < 0 || position >= size)) {
        refused++;
        assertThatIllegalArgumentException().isThrownBy(() -> Nd.asStrided(base, shape, strides));
        continue;
      }
      NdArray view = Nd.asStrided(base, shape, strides);
      assertThat(view.add(0).toLongArray()).isEqualTo(expected);
      if (Arrays.stream(expected).distinct().count() < expected.length) {
        assertThat(view.isWritable()).isFalse();
      }
    }
    assertThat(refused).isBetween(30, 270);
  }

  @Test
  void stridesThatOverflowAreRefused() {
    for (long stride : new long[] {1L << 62, Long.MIN_VALUE, Long.MAX_VALUE}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Nd.asStrided(Nd.zeros(8), new long[] {5}, new long[] {stride}));
    }
  }

  @Test
  void stridesStayInsideAWrappedPartOfAnArray() {
    NdArray middle = Nd.wrap(DoubleBuffer.wrap(new double[] {1, 2, 3, 4, 5}, 1, 3));
    assertThat(Nd.asStrided(middle, new long[] {2}, new long[] {16}).toDoubleArray())
        .containsExactly(2, 4);
    for (long stride : new long[] {-8, 24}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Nd.asStrided(middle, new long[] {2}, new long[] {stride}))
          .withMessageContaining("outside the wrapped memory");
    }
  }

  @Test
  void viewsOfOneWrapShareMemoryOnlyWhereTheyMeet() {
    NdArray wrapped = Nd.wrap(new double[6]);
    assertThat(Nd.mayShareMemory(wrapped.slice(":3"), wrapped.slice("3:"))).isFalse();
    assertThat(Nd.sharesMemory(wrapped.slice("::2"), wrapped.slice("1::2"))).isFalse();
    assertThat(Nd.sharesMemory(wrapped.slice("::2"), wrapped.slice("1::3"))).isTrue();
  }

  @Test
  void stridesNeedNotBeAligned() {
    NdArray words = Nd.arange(16).astype(DType.UINT8).view(DType.UINT16);
    assertThat(Nd.asStrided(words, new long[] {3}, new long[] {3}).toIntArray())
        .containsExactly(0x0100, 0x0403, 0x0706);
  }

  @Test
  void segmentsOfAnyLengthAreReducedAccurately() {
    NdArray values = RandomKey.of(1).random(300_000).astype(DType.FLOAT32).eval();
    long[] starts = {0, 1, 256, 512, 769, 1500};
    double[] sums = Ufunc.ADD.reduceat(values, starts, 0).toDoubleArray();
    List<NdArray> parts = Nd.split(values.astype(DType.FLOAT64), starts, 0);
    for (int i = 0; i < starts.length; i++) {
      double exact = parts.get(i + 1).sum().toDouble();
      assertThat(sums[i]).isCloseTo(exact, within(exact * 2e-6));
    }
  }

  @Test
  void aLambdaReducesSegmentsFromLeftToRight() {
    long[] bases = {10};
    Ufunc appendDigit = Ufunc.of((Long number, Long digit) -> number * bases[0] + digit);
    assertThat(appendDigit.reduceat(Nd.arange(1, 7), new int[] {0, 4}, 0).toLongArray())
        .containsExactly(1234, 56);
  }

  @Test
  void manyBitsArePackedAndComeBack() {
    NdArray bits = RandomKey.of(1).random(3, 70_001).less(0.5);
    for (BitOrder order : BitOrder.values()) {
      NdArray packed = Nd.packbits(bits, 1, order);
      assertThat(packed.bitwiseCount().sum().toLong()).isEqualTo(bits.sum().toLong());
      assertThat(Nd.arrayEqual(Nd.unpackbits(packed, 1, order).slice(":, :70001"), bits)).isTrue();
    }
  }

  @Test
  void distinctRowsAreThoseOfTheirNumbers() {
    NdArray digits = Nd.array(random.ints(3 * 5000, 0, 10).toArray()).reshape(3, -1).transpose();
    NdArray places = Nd.array(new int[] {100, 10, 1});
    Unique rows = Nd.uniqueAll(digits, 0);
    Unique numbers = Nd.uniqueAll(digits.dot(places));
    assertThat(rows.values().dot(places).toLongArray()).isEqualTo(numbers.values().toLongArray());
    assertThat(rows.indices().toLongArray()).isEqualTo(numbers.indices().toLongArray());
    assertThat(rows.inverse().toLongArray()).isEqualTo(numbers.inverse().toLongArray());
    assertThat(Nd.lexsort(Nd.unstack(digits, 1).reversed(), 0).toLongArray())
        .isEqualTo(Nd.argsort(digits.dot(places)).toLongArray());
  }

  @Test
  void whatHasAFixedShapeCanBeTraced() {
    List<UnaryOperator<NdArray>> functions =
        List.of(
            x -> Nd.partition(x, 7),
            x -> Nd.argpartition(x, -2),
            x -> Nd.topK(x, 3, 0).values(),
            x -> Nd.lexsort(x, x.rint()),
            x -> Nd.insert(x, 2, x.sum(), 0),
            x -> Nd.insert(x, Nd.argsort(x).slice(":3"), 0, 0),
            x -> Nd.insert(x, x.argmax(), 0, 0),
            x -> Nd.delete(x, new int[] {0, -1}, 0),
            x -> Nd.delete(x, "::2", 0),
            x -> Nd.block(List.of(List.of(x), List.of(x.neg()))),
            x -> Nd.choose(x.greater(0), List.of(x, 5)),
            x -> Nd.ravelMultiIndex(List.of(x.greater(0), Nd.argsort(x)), 2, x.size()),
            x -> Ufunc.ADD.reduceat(x, Nd.sort(Nd.argsort(x).slice(":3")), 0),
            x -> Nd.unpackbits(Nd.packbits(x.greater(0), 0, BitOrder.BIG), 0, BitOrder.LITTLE),
            x -> Nd.quantile(x, 0.3, Axes.all(), QuantileMethod.HAZEN),
            x -> Nd.nanquantile(x, 0.3, Axes.all(), QuantileMethod.NEAREST),
            x -> Nd.histogramdd(List.of(x), List.of(Nd.linspace(-1, 1, 4)), x).density(),
            x -> Nd.asStrided(x.square(), new long[] {4, 3}, new long[] {16, 8}).sum(1),
            x -> Nd.unwrap(x.mul(5)).sinc(),
            x -> Nd.frexp(x).exponent(),
            x -> Nd.polydiv(x.slice(":4"), x.slice("4:7")).quotient(),
            x -> Nd.polydiv(x.slice(":4"), x.slice("4:7")).remainder(),
            x -> Nd.geomspace(x, x.mul(9), 3, true),
            x -> Nd.gradient(x.square(), Nd.sort(x), 0, 2),
            x -> Nd.interp(x, x.mul(3), x, 2),
            x -> Nd.cov(x, 1, null, x.abs()),
            x -> Nd.pad(x, new long[][] {{1, 2}}, PadMode.MEDIAN),
            x -> Nd.polymul(Nd.polyder(x), Nd.poly(x.slice(":3"))),
            x -> Nd.polyfit(x, x.exp(), 2),
            x -> Nd.polyfitAll(x, x.exp(), 2, x.abs(), null).covariance(),
            x -> Nd.roots(x.slice(":4")).abs(),
            x -> Nd.vander(x, 3));
    for (UnaryOperator<NdArray> function : functions) {
      Program program = Program.of(x -> function.apply(x));
      for (int seed = 0; seed < 2; seed++) {
        NdArray x = RandomKey.of(seed).standardNormal(50).eval();
        assertThat(program.call(x).toDoubleArray())
            .as("function %d", functions.indexOf(function))
            .isEqualTo(function.apply(x).toDoubleArray());
      }
    }
  }

  @Test
  void tracedIndicesAreCheckedWhenTheyAreKnown() {
    NdArray stray = Nd.array(new long[] {0, 2});
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Program.of(i -> Nd.choose(i, List.of(5, 6))).call(stray).eval())
        .withMessageContaining("unlike 2");
    assertThatThrownBy(() -> Program.of(i -> Nd.insert(Nd.ones(1), i, 0, 0)).call(stray).eval())
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> Program.of(i -> Ufunc.ADD.reduceat(i, i, 0)).call(stray).eval())
        .isInstanceOf(IndexOutOfBoundsException.class);
  }
}
