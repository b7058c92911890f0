package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.management.ThreadMXBean;
import dev.fuselage.type.DType;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parallel loops that write a little of a large array, while its old versions have readers. */
class ShortLoopsTest {
  private static final int SIZE = 1 << 20;

  private record Body(float mass, long id) {}

  static Stream<DType> dtypes() {
    return Stream.of(
        DType.BOOL,
        DType.INT8,
        DType.UINT16,
        DType.UINT32,
        DType.INT64,
        DType.FLOAT16,
        DType.FLOAT32,
        DType.FLOAT64);
  }

  @Test
  void aLoopCostsWhatItWrites() {
    NdArray large = Device.cpu().call(() -> Nd.ones(10 * SIZE).eval());
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    List<NdArray> sums = new ArrayList<>();
    long before = thread.getCurrentThreadAllocatedBytes();
    for (int step = 0; step < 20; step++) {
      sums.add(large.slice("::1000").sum());
      Parallel.forEach(10, i -> large.at(i * 1_000_000).atomicAdd(1));
    }
    assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(large.size() * 8);
    for (int step = 0; step < 20; step++) {
      assertThat(sums.get(step).toLong()).isEqualTo(10_486 + 10 * step);
    }
  }

  @ParameterizedTest
  @MethodSource("dtypes")
  void oldVersionsKeepTheirBits(DType dtype) {
    NdArray array = Nd.arange(SIZE).mod(7).sub(2).astype(dtype).eval();
    NdArray expected = array.copy().eval();
    NdArray old = array.copy();
    NdArray backwards = array.slice("::-3");
    Parallel.forEach(100, i -> backwards.at(i / 2 * 1001).set(0));
    assertThat(old.notEqual(expected).any().toBoolean()).isFalse();
    expected.slice("::-3003").slice(":50").assign(0);
    assertThat(array.notEqual(expected).any().toBoolean()).isFalse();
  }

  /** The journal grows and the loop starts over, and in the end the arrays are copied instead. */
  @ParameterizedTest
  @ValueSource(ints = {1, 9, 500, 100_000})
  void anInnerLoopTakesEffectOnceHoweverLongItIs(int length) {
    NdArray watched = Nd.ones(DType.INT64, SIZE).eval();
    long[] unwatched = new long[1];
    NdArray counter = Nd.wrap(unwatched);
    NdArray old = watched.sum();
    Parallel.forEach(
        4,
        i -> {
          for (int j = 0; j < length; j++) {
            watched.at(j).atomicAdd(i);
            counter.at(0).atomicAdd(1);
          }
        });
    assertThat(unwatched).containsExactly(4L * length);
    assertThat(watched.sum().toLong()).isEqualTo(SIZE + 6L * length);
    assertThat(old.toLong()).isEqualTo(SIZE);
  }

  @Test
  void manyThreadsMayUpdateOneElement() {
    NdArray bins = Nd.ones(DType.INT64, 16 * SIZE).eval();
    NdArray old = bins.slice(":3").copy();
    Device.cpu()
        .withThreads(4)
        .run(() -> Parallel.forEach(210_000, i -> bins.at(i % 3).atomicAdd(1)));
    assertThat(old.toLongArray()).containsOnly(1);
    assertThat(bins.slice(":3").toLongArray()).containsOnly(70_001);
  }

  @Test
  void theLoopsOwnElementsAreThoseFromBeforeIt() {
    Vec<Long> numbers = Vec.range(SIZE).eval();
    numbers.slice(0, 300).forEach(x -> numbers.set(x + 1, x));
    assertThat(numbers.slice(1, 301).mismatch(Vec.range(300))).isEqualTo(-1);
  }

  @Test
  void recordsAndAFailingLoopLeaveOldVersionsWhole() {
    Vec<Body> bodies = Vec.tabulate(SIZE, i -> new Body(1, i)).eval();
    Vec<Body> old = bodies.copy();
    assertThatExceptionOfType(ArithmeticException.class)
        .isThrownBy(
            () ->
                Parallel.forEach(
                    9,
                    i -> {
                      bodies.set(i, new Body(2, -1));
                      bodies.set(-1 - i, new Body(3, 1 / (i - 5)));
                    }));
    assertThat(bodies.get(0)).isEqualTo(new Body(2, -1));
    assertThat(old.mismatch(Vec.tabulate(SIZE, i -> new Body(1, i)))).isEqualTo(-1);
  }
}
