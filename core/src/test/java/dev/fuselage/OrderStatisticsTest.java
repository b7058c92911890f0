package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("property")
class OrderStatisticsTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @CsvSource({"1,1", "1,6", "300,4", "300,5", "7,200", "1,20001", "2,70000"})
  void mediansAreTheMiddleOfSortedRows(int rows, int length) {
    double[] values = random.doubles((long) rows * length).toArray();
    for (int row = 1; row < rows; row += 2) {
      for (int i = 0; i < length / 2; i++) {
        values[row * length + random.nextInt(length)] = Double.NaN;
      }
    }
    double[] skipping = new double[rows];
    double[] spoiled = new double[rows];
    for (int row = 0; row < rows; row++) {
      double[] sorted =
          Arrays.stream(values, row * length, (row + 1) * length)
              .filter(value -> !Double.isNaN(value))
              .sorted()
              .toArray();
      skipping[row] = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
      spoiled[row] = sorted.length < length ? Double.NaN : skipping[row];
    }
    NdArray array = Nd.array(values).reshape(rows, length);

    assertArrayEquals(spoiled, Nd.median(array, 1).toDoubleArray());
    assertArrayEquals(spoiled, Nd.median(array.transpose().copy(), 0).toDoubleArray());
    assertArrayEquals(spoiled, Program.of(x -> Nd.median(x, 1)).call(array).toDoubleArray());
    assertArrayEquals(skipping, Nd.nanmedian(array, 1).toDoubleArray());
    assertArrayEquals(skipping, Program.of(x -> Nd.nanmedian(x, 1)).call(array).toDoubleArray());
  }

  @Test
  void quantilesAgreeWhetherTheyAreFewOrMany() {
    NdArray shuffled = RandomKey.of(1).permutation(20_001);
    int most = Threshold.SELECTED_RANKS.intValue() / 2;
    for (int count : new int[] {1, most - 1, most}) {
      // The same shapes twice, so that a plan is reused for other ranks.
      for (int repeat = 0; repeat < 2; repeat++) {
        double[] fractions = random.doubles(count).toArray();
        assertArrayEquals(
            Arrays.stream(fractions).map(q -> q * 20_000).toArray(),
            Nd.quantile(shuffled, Nd.array(fractions)).toDoubleArray(),
            1e-9);
      }
    }
  }

  @Test
  void integersAreFoundInRangesOfAnyWidth() {
    int fewest = Threshold.LOOKED_UP.intValue();
    Program traced = Program.of((values, candidates) -> Nd.isin(values, candidates));
    for (int size : new int[] {fewest - 1, fewest, 8192}) {
      for (long span : new long[] {0, 1000, (1 << 16) - 1, 1 << 16, 1L << 40, -1}) {
        for (long least : new long[] {-7, Long.MIN_VALUE, Long.MAX_VALUE - span}) {
          long[] candidates = random.longs(40).map(x -> least + (x & span)).toArray();
          candidates[3] = least;
          candidates[9] = least + span;
          // Near misses, of which some share a candidate's low bits.
          long[] values =
              random
                  .ints(size, 0, candidates.length)
                  .mapToLong(
                      i -> candidates[i] + (random.nextLong(-1, 2) << (8 * random.nextInt(4))))
                  .toArray();
          boolean[] expected = membership(values, candidates);

          assertArrayEquals(
              expected, Nd.isin(Nd.array(values), Nd.array(candidates)).toBooleanArray());
          assertArrayEquals(
              expected, traced.call(Nd.array(values), Nd.array(candidates)).toBooleanArray());
        }
      }
    }
  }

  @Test
  void integersOfDifferentTypesAreComparedByValue() {
    List<DType> types = List.of(DType.INT8, DType.UINT8, DType.INT32, DType.INT64, DType.UINT64);
    NdArray numbers = Nd.array(random.longs(5000, -200, 200).toArray());
    for (DType valueType : types) {
      for (DType candidateType : types) {
        NdArray values = numbers.astype(valueType);
        NdArray candidates = numbers.slice(":60").astype(candidateType);
        assertArrayEquals(
            values.reshape(-1, 1).equal(candidates).any(1).toBooleanArray(),
            Nd.isin(values, candidates).toBooleanArray(),
            valueType + " in " + candidateType);
      }
    }
  }

  @Test
  void countingLazyMembersOfAWideRangeStoresLittle() {
    long size = 1L << 33;
    NdArray count = Nd.isin(Nd.arange(size), new long[] {5, size - 5}).sum();
    assertThat(count.explain().bytesStored()).isLessThan(1 << 20);
  }

  private static boolean[] membership(long[] values, long[] candidates) {
    Set<Long> set = new HashSet<>(Arrays.stream(candidates).boxed().toList());
    boolean[] found = new boolean[values.length];
    IntStream.range(0, values.length).forEach(i -> found[i] = set.contains(values[i]));
    return found;
  }
}
