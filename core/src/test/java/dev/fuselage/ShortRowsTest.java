package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Short rows and short strides take paths of their own, which must agree with plain loops. */
@Tag("property")
class ShortRowsTest {
  private static final int ROWS = 331;

  /** The same elements, as each kind of memory that a tile is filled from. */
  private static List<NdArray> layoutsOf(NdArray x) {
    NdArray offHeap =
        Nd.wrap(Arena.ofAuto().allocate(x.size() * x.dtype().byteSize(), 8), x.dtype(), x.shape());
    NdArray spread = Nd.zeros(x.dtype(), x.shape(0) + 1, 3 * x.shape(1)).slice("1:, ::-3");
    NdArray padded = Nd.zeros(x.dtype(), x.shape(0), x.shape(1) + 5).slice(":, 2:-3");
    List.of(offHeap, spread, padded).forEach(each -> each.assign(x));
    return List.of(
        x.copy().eval(), x.transpose().copy().eval().transpose(), offHeap, spread, padded);
  }

  private static void inBothTiers(Runnable check) {
    for (Device.Simd simd : List.of(Device.Simd.NEVER, Device.Simd.ALWAYS)) {
      Device.cpu().withSimd(simd).run(check);
    }
  }

  /** Whole numbers, so that a sum is exact in any order, and with ties for argmax to break. */
  private static long[][] smallNumbers(int length) {
    Random random = new Random(length);
    long[][] rows = new long[ROWS][];
    Arrays.setAll(rows, _ -> random.longs(length, -20, 21).toArray());
    return rows;
  }

  private static long[] ofEach(long[][] rows, ToLongFunction<long[]> total) {
    return Arrays.stream(rows).mapToLong(total).toArray();
  }

  private static long firstLargest(long[] row) {
    return IntStream.range(0, row.length).reduce((a, b) -> row[b] > row[a] ? b : a).orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 8, 15, 16, 17, 33, 50, 64, 127, 128, 129, 300, 512, 513})
  void rowsAndColumnsAreReduced(int length) {
    long[][] rows = smallNumbers(length);
    long[] weightedColumns = new long[length];
    Arrays.setAll(
        weightedColumns, j -> IntStream.range(0, ROWS).mapToLong(i -> i * rows[i][j]).sum());
    for (DType dtype : List.of(DType.INT8, DType.FLOAT32, DType.FLOAT64)) {
      NdArray weights = Nd.arange(ROWS).astype(DType.FLOAT32).eval().slice(":, None");
      for (NdArray x : layoutsOf(Nd.array(rows, dtype))) {
        inBothTiers(
            () -> {
              assertThat(wholes(x.sum(1))).isEqualTo(ofEach(rows, row -> LongStream.of(row).sum()));
              assertThat(wholes(x.argmax(1))).isEqualTo(ofEach(rows, ShortRowsTest::firstLargest));
              assertThat(wholes(x.mul(weights).sum(0))).isEqualTo(weightedColumns);
            });
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5, 16, 31, 33, 100, 128, 129})
  void rowsAreMappedAgainstARowAndTheirOwnTotal(int length) {
    long[][] rows = smallNumbers(length);
    long[] expected = new long[ROWS * length];
    Arrays.setAll(
        expected,
        i ->
            rows[i / length][i % length] * rows[0][i % length]
                - LongStream.of(rows[i / length]).sum());
    for (DType dtype : List.of(DType.INT16, DType.FLOAT64)) {
      for (NdArray x : layoutsOf(Nd.array(rows, dtype))) {
        inBothTiers(
            () ->
                assertThat(wholes(x.mul(x.slice("0")).sub(x.sum(1).slice(":, None"))))
                    .isEqualTo(expected));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 7, 32, 33, -1, -3, -32, -33})
  void aStridedWriteTouchesItsOwnElementsAlone(int step) {
    int count = 5003;
    int size = count * Math.abs(step);
    long[] expected = new long[size];
    Arrays.setAll(expected, i -> i % 50 + ((step > 0 ? i : size - 1 - i) % step == 0 ? 60 : 0));
    for (DType dtype : List.of(DType.UINT8, DType.INT16, DType.FLOAT32, DType.INT64)) {
      inBothTiers(
          () -> {
            NdArray x = Nd.arange(size).mod(50).astype(dtype).eval();
            x.slice("::" + step).addAssign(60);
            assertThat(wholes(x)).isEqualTo(expected);
          });
    }
  }

  private static long[] wholes(NdArray result) {
    return result.eval().astype(DType.INT64).toLongArray();
  }
}
