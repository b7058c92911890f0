package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.internal.cpu.schedule.SumOrder;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A row's result has the same bits whatever rows are beside it, as a service that batches needs.
 */
@Tag("property")
class RowBitsTest {
  /** Around each length at which a sum or a product takes its terms in another way. */
  private static final int[] LENGTHS = {
    2, 4, 5, 12, 16, 17, 33, 100, 256, 257, 512, 530, 2000, 4100, 9000, 66_000
  };

  private static final List<DType> DTYPES = List.of(DType.FLOAT64, DType.FLOAT32, DType.COMPLEX128);

  private static final List<UnaryOperator<NdArray>> OPERATIONS =
      List.of(
          x -> x.sum(1),
          x -> x.mean(1),
          x -> x.var(1),
          x -> x.mul(0.01).add(1).prod(1),
          x -> x.exp().sum(1),
          x -> x.div(x.sum(Axes.of(1).keepDims())),
          x -> x.cumsum(1),
          x -> Nd.stack(x, x.square()).transpose(1, 0, 2).slice(":, :, 1:").sum(Axes.of(1, 2)),
          x -> x.matmul(weights(x, 1).ravel()),
          x -> x.matmul(weights(x, 3)),
          x -> x.matmul(weights(x, 40)),
          x -> Nd.expandDims(x, 1).matmul(weights(x, 2)));

  static IntStream seeds() {
    return IntStream.range(0, 2 * LENGTHS.length * 6);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRowAloneGivesWhatItGivesInABatch(int seed) {
    Random random = new Random(seed * 7919L);
    UnaryOperator<NdArray> operation = OPERATIONS.get(seed % OPERATIONS.size());
    int length = LENGTHS[seed / OPERATIONS.size()];
    int rows =
        Math.max((Threshold.areLowered() ? 20_000 : 140_000) / length, length < 10_000 ? 18 : 7);
    NdArray batch =
        RandomKey.of(seed)
            .standardNormal(rows, length)
            .astype(DTYPES.get(random.nextInt(DTYPES.size())))
            .eval();
    NdArray all = operation.apply(batch).eval();

    for (int count : new int[] {1, 2 + random.nextInt(5), 1 + random.nextInt(rows)}) {
      Index some = Index.range(rows - count, rows);
      assertThat(bytesOf(operation.apply(batch.slice(some))))
          .as("the last %d of %d rows of %d", count, rows, length)
          .isEqualTo(bytesOf(all.slice(some)));
    }
    NdArray byColumns = batch.transpose().copy().eval().transpose();
    assertThat(bytesOf(operation.apply(byColumns))).as("stored by columns").isEqualTo(bytesOf(all));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 16, 31, 32, 33, 511, 512, 513, 2047, 2048, 2049, 5000, 65_537, 300_001})
  void aSumHasTheDocumentedOrder(int length) {
    NdArray terms = RandomKey.of(length).standardNormal(length).eval();
    assertOrder(terms, 4 * SumOrder.TURNS, Double::sum);
    assertOrder(
        terms.astype(DType.FLOAT32).eval(), SumOrder.TURNS, (a, b) -> (float) a + (float) b);
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 256, 257, 512, 4096})
  void productsThatUnderflowGiveTheSameZero(int depth) {
    NdArray batch = Nd.full(new long[] {18, depth}, 1e-200).eval();
    NdArray weights = Nd.full(new long[] {depth, 20}, -1e-200).eval();
    assertThat(bytesOf(batch.slice(":1").matmul(weights)))
        .isEqualTo(bytesOf(batch.matmul(weights).eval().slice(":1")));
  }

  private static void assertOrder(NdArray terms, int turns, DoubleBinaryOperator add) {
    double[] totals = terms.astype(DType.FLOAT64).toDoubleArray();
    if (totals.length >= 2 * SumOrder.SLOTS) {
      totals = blockTotals(totals, turns, add);
      while (totals.length > 1) {
        totals = blockTotals(totals, Math.max(SumOrder.TURNS / 4, 1), add);
      }
    }
    double expected = Arrays.stream(totals).reduce(0, add);
    assertThat(terms.sum().toDouble()).isEqualTo(expected);
    NdArray byColumns = Nd.stack(terms, terms, terms).transpose().copy();
    assertThat(byColumns.sum(0).astype(DType.FLOAT64).toDoubleArray()).containsOnly(expected);
  }

  private static double[] blockTotals(double[] values, int turns, DoubleBinaryOperator add) {
    double[] totals = new double[Math.ceilDiv(values.length, 16 * turns)];
    for (int block = 0; block < totals.length; block++) {
      double[] slots = new double[16];
      for (int i = block * 16 * turns; i < Math.min(values.length, (block + 1) * 16 * turns); i++) {
        slots[i % 16] = add.applyAsDouble(slots[i % 16], values[i]);
      }
      for (int i = 0; i < 4; i++) {
        double low = add.applyAsDouble(slots[i], slots[i + 4]);
        double high = add.applyAsDouble(slots[i + 8], slots[i + 12]);
        totals[block] = add.applyAsDouble(totals[block], add.applyAsDouble(low, high));
      }
    }
    return totals;
  }

  private static NdArray weights(NdArray rows, int columns) {
    return RandomKey.of(columns).standardNormal(rows.shape(1), columns).astype(rows.dtype());
  }

  private static byte[] bytesOf(NdArray array) {
    return array.flatten().view(DType.INT8).toByteArray();
  }
}
