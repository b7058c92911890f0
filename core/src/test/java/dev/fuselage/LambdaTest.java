package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.function.IndexFunction;
import dev.fuselage.function.Operator;
import dev.fuselage.internal.cpu.jit.Stage;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Captures, fallbacks, ufuncs of lambdas and parallel loops. */
class LambdaTest {
  private static double gain = 1;

  private static long factorial(long n) {
    return n < 2 ? 1 : n * factorial(n - 1);
  }

  @Test
  void capturedValuesAreReadAtTheCallAndCompileNothingNew() {
    Vec<Double> ones = Vec.constant(5000, 1.0);
    long compiled = 0;
    for (int i = 0; i < 20; i++) {
      int offset = i;
      gain = 2 * i;
      Vec<Double> scaled = ones.map(x -> x * gain + offset);
      gain = -1;
      assertThat(scaled.reduce(0.0, (x, y) -> Math.max(x, y) + 0 * offset)).isEqualTo(3.0 * i);
      compiled = i == 0 ? Stage.compiledCount() : compiled;
    }
    assertThat(Stage.compiledCount() - compiled).as("at most the vector forms").isLessThan(5);
  }

  @Test
  void mixedNumbersPromoteAsInJava() {
    Vec<? extends Number> halves =
        Vec.range(4)
            .map(
                i -> {
                  if (i % 2 == 0) {
                    return (int) (i / 2);
                  }
                  return i / 2.0;
                });
    assertThat(halves.toNdArray().format()).isEqualTo("[0.  0.5 1.  1.5]");
  }

  @Test
  void recursionRunsAtOnceAsPlainJavaAndSaysWhy() {
    Vec<Long> factorials = Vec.range(6).map(LambdaTest::factorial);
    assertThat(factorials.explain().kernelCount()).isZero();
    assertThat(factorials.explain().fallbacks())
        .singleElement()
        .asString()
        .containsPattern("LambdaTest.java:\\d+")
        .contains("recursively");
    assertThat(factorials.toList()).containsExactly(1L, 1L, 2L, 6L, 24L, 120L);
  }

  @Test
  void everyAlgorithmHasAFallback() {
    Vec<Long> v = Vec.of(10L, 9L, 100L, 9L);
    List<Long> seen = new ArrayList<>();
    Operator<Long> joinDigits = (a, b) -> Long.parseLong(a + "" + b);
    v.forEach(x -> seen.add(x));
    Parallel.forEach(2, 2, (i, j) -> seen.add(2 * i + j));
    assertThat(seen).containsExactly(10L, 9L, 100L, 9L, 0L, 1L, 2L, 3L);
    assertThat(v.filter(x -> x.toString().length() > 1).toList()).containsExactly(10L, 100L);
    assertThat(v.reduce(7L, joinDigits)).isEqualTo(7_1091009L);
    assertThat(v.scan(joinDigits).toList()).containsExactly(10L, 109L, 109100L, 1091009L);
    assertThat(v.groups().reduce(Vec.range(4), joinDigits).toList()).containsExactly(13L, 0L, 2L);
    assertThat(v.sort(Comparator.comparing(Object::toString)).toList())
        .containsExactly(10L, 100L, 9L, 9L);
    v.scatter(Vec.of(0, 0), Vec.of(1L, 2L), joinDigits);
    assertThat(v.get(0)).isEqualTo(1012L);
  }

  @Test
  void aFallbackCanBeForbidden() {
    System.setProperty("fuselage.fallback", "fail");
    try {
      assertThatThrownBy(() -> Vec.range(2).map(i -> ("" + i).length()))
          .isInstanceOf(UnsupportedOperationException.class)
          .hasMessageContaining("uses a string");
      assertThat(Vec.of(1.0, Double.NaN, 2.0).sort(Comparator.reverseOrder()).toList())
          .containsExactly(Double.NaN, 2.0, 1.0);
    } finally {
      System.clearProperty("fuselage.fallback");
    }
  }

  @Test
  void identityOfBoxesIsAlwaysRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Vec.range(2).zip(Vec.range(2), (a, b) -> a == b))
        .withMessageContaining("a.equals(b)");
  }

  @Test
  void anOperatorMayReadACapturedArray() {
    double[] heights = Nd.defaultRng(1).random(200_000).toDoubleArray();
    assertThat(
            Vec.range(heights.length)
                .reduce((i, j) -> heights[j.intValue()] > heights[i.intValue()] ? j : i))
        .contains(Nd.wrap(heights).argmax().toLong());
  }

  @Test
  void severalReductionsOfOneFilterAreOnePass() {
    Vec<Long> odd = Vec.range(1 << 20).filter(i -> i % 2 == 1).map(i -> i * 3);
    for (List<Operator<Long>> pair :
        List.<List<Operator<Long>>>of(
            List.of(Long::sum, Math::max), List.of((a, _) -> a, (_, b) -> b))) {
      Plan plan =
          Nd.explain(
              odd.reduceLazily(0L, pair.get(0)).toNdArray(),
              odd.reduceLazily(0L, pair.get(1)).toNdArray());
      assertThat(plan.toString().split("reduce", -1)).as("%s", plan).hasSize(2);
      assertThat(plan.bytesStored()).isLessThan(100);
    }
  }

  @Test
  void unsignedElementsKeepTheirValuesAndOrder() {
    Vec<Long> large = Nd.array(new long[] {-1, 5}).view(DType.UINT64).asVec(Long.class);
    assertThat(large.sort(Comparator.naturalOrder()).toList()).containsExactly(5L, -1L);
    assertThat(
            Nd.wrap(new byte[] {-1, 3}, DType.UINT8).asVec(Integer.class).map(x -> x + 1).toList())
        .containsExactly(256, 4);
  }

  @Test
  void aUfuncCastsBroadcastsAndFolds() {
    Ufunc decay = Ufunc.of((Double level, Double input) -> level / 2 + input);
    NdArray rows = Nd.arange(6).reshape(2, 3);
    assertThat(decay.apply(rows, 1).toDoubleArray()).containsExactly(1, 1.5, 2, 2.5, 3, 3.5);
    assertThat(decay.accumulate(rows, 1).toDoubleArray()).containsExactly(0, 1, 2.5, 3, 5.5, 7.75);
    assertThat(decay.reduce(rows, 0).toDoubleArray()).containsExactly(3, 4.5, 6);
    float[] out = new float[3];
    decay.applyInto(Nd.wrap(out), Nd.arange(3), 0.25);
    assertThat(out).containsExactly(0.25f, 0.75f, 1.25f);
  }

  @Test
  void aLoopWritesCapturedArraysButNotEarlierExpressions() {
    NdArray cube = Nd.zeros(DType.INT32, 3, 50, 70);
    NdArray before = cube.add(1);
    int[] last = new int[3];
    Parallel.forEach(
        3,
        50,
        70,
        (i, j, k) -> {
          cube.at(i, j, -1 - k).set(i * 10_000 + j * 100 + k);
          last[(int) i] = cube.ndim();
        });
    assertThat(cube.at(2, 49, 0).getInt()).isEqualTo(24_969);
    assertThat(last).containsOnly(3);
    assertThat(before.max().toInt()).isEqualTo(1);
    assertThatThrownBy(() -> Parallel.forEach(4, i -> cube.at(i, 0, 0).set(1)))
        .hasMessage("index 3 is out of bounds for axis 0 with size 3");
  }

  @Test
  void atomicsLoseNoUpdateAndGiveTheOldValue() {
    int count = 300_000;
    NdArray longs = Nd.zeros(DType.INT64, 6);
    NdArray floats = Nd.zeros(DType.FLOAT32, 3);
    long[] tickets = new long[count];
    Parallel.forEach(
        count,
        i -> {
          tickets[(int) i] = longs.at(0).atomicAdd(1L << 33) >> 33;
          longs.at(1).atomicSub(2);
          longs.at(2).atomicMax(i);
          longs.at(3).atomicOr(1L << i % 62);
          longs.at(4).atomicXor(i);
          long seen = 0;
          for (long old = -1; old != seen; seen = longs.at(5).compareAndSwap(old, old + 1)) {
            old = seen;
          }
          floats.at(0).atomicAdd(1);
          floats.at(1).atomicMin(-0.5 * i);
          floats.at(2).atomicExchange(2.5);
        });
    assertThat(Nd.arrayEqual(Nd.sort(Nd.wrap(tickets)), Nd.arange(count))).isTrue();
    assertThat(longs.slice("1:").toLongArray())
        .containsExactly(-2L * count, count - 1, (1L << 62) - 1, 0, count);
    assertThat(floats.toFloatArray()).containsExactly(count, -0.5f * (count - 1), 2.5f);
    assertThatThrownBy(() -> Parallel.forEach(1, i -> longs.at(i).atomicAdd(0.5)))
        .isInstanceOf(DTypeException.class)
        .hasMessageContaining("truncated");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 40, 777, 5000})
  void loadsInRunsOfAnyLengthAndStepGiveWhatJavaDoes(int width) {
    long[] values = new SplittableRandom(width).longs(5000).toArray();
    IndexFunction<Long> stencil =
        index -> {
          int i = (int) index;
          long left = i % width == 0 ? 7 : values[i - 1];
          return left * 3
              + values[(i + 1234) % width]
              - values[4999 - i]
              + values[i / width]
              + values[i * 2 % 5000];
        };
    assertThat(Vec.tabulate(5000, stencil).toList())
        .isEqualTo(LongStream.range(0, 5000).mapToObj(stencil::apply).toList());
  }
}
