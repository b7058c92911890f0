package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.DType;
import org.junit.jupiter.api.Test;

/** Reads of a few elements of a large lazy array. */
class LazyLooksTest {
  private static NdArray plus(int times, NdArray start) {
    NdArray sum = start;
    for (int i = 0; i < times; i++) {
      sum = sum.add(1);
    }
    return sum;
  }

  @Test
  void aPartOfADeepGraphOnAHugeArrayNeedsNoMore() {
    NdArray line = plus(2000, Nd.arange(1L << 40));
    assertThat(line.at(7).getLong()).isEqualTo(2007);
    assertThat(line.slice("-3:").sum().toLong()).isEqualTo(3 * ((1L << 40) + 1998));
    assertThat(line.slice("9:6:-1").sub(line.slice("6:9")).toLongArray()).containsExactly(3, 1, -1);

    NdArray grid = plus(2000, Nd.arange(1L << 40).reshape(4, 1L << 38));
    assertThat(grid.slice("2, 5:7").toLongArray())
        .containsExactly((1L << 39) + 2005, (1L << 39) + 2006);
    NdArray target = Nd.array(new long[9000]);
    target.assign(grid.slice("0, :9000"));
    assertThat(target.at(-1).getLong()).isEqualTo(10_999);
  }

  @Test
  void aFewElementsOfAHugeArrayCanBeGathered() {
    NdArray part = Nd.arange(1L << 40).mul(2).slice("1000:2000");
    assertThat(part.take(new int[] {5, -1}).toLongArray()).containsExactly(2010, 3998);
  }

  @Test
  void aLoopOfReadsStoresTheArrayButAFewDoNot() {
    long size = Runtime.getRuntime().maxMemory() / 12 / Long.BYTES;
    NdArray large = Device.cpu().call(() -> Nd.arange(size).mul(3));
    for (int i = 0; i < 20_000; i++) {
      assertThat(large.at(i * 7L).getLong()).isEqualTo(i * 21L);
      if (i == 10) {
        assertThat(large.explain().kernelCount()).isOne();
      }
    }
    assertThat(large.explain().kernelCount()).isZero();
  }

  @Test
  void aLoopOfSumsOverRowsStoresTheArrayButAFewDoNot() {
    assumeFalse(Threshold.plansEverything(), "no result is small");
    NdArray rows = Device.cpu().call(() -> Nd.arange(200_000).mul(3).reshape(-1, 10));
    for (int i = 0; i < 300; i++) {
      assertThat(rows.slice(Index.at(i)).sum().toLong()).isEqualTo(300L * i + 135);
      if (i == 10) {
        assertThat(rows.explain().kernelCount()).isOne();
      }
    }
    assertThat(rows.explain().kernelCount()).isZero();
  }

  @Test
  void aLazyTableIsNotComputedForEachLoop() {
    NdArray table = Nd.arange(1 << 20).mul(3);
    NdArray out = Nd.zeros(DType.INT64, 4);
    for (int step = 0; step < 2; step++) {
      Parallel.forEach(4, i -> out.at(i).atomicAdd(table.at(i * i).getLong()));
    }
    assertThat(out.toLongArray()).containsExactly(0, 6, 24, 54);
    assertThat(table.explain().kernelCount()).isZero();
  }
}
