package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import dev.fuselage.type.DType;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WritesTest {
  @Test
  void aRowUpdateCostsARowAlsoWhileAnOldReaderLives() {
    NdArray table = Device.cpu().call(() -> Nd.ones(4000, 1000).eval());
    NdArray old = table.mul(2);
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = thread.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 10_000; i++) {
      table.get(i % 4000).addAssign(1);
    }
    assertThat((thread.getCurrentThreadAllocatedBytes() - before) / 10_000)
        .as("bytes for each 8 KB row")
        .isLessThan(64_000);
    assertThat(old.sum().toDouble()).isEqualTo(8e6);
    assertThat(table.sum().toDouble()).isEqualTo(4e6 + 1e7);
  }

  @Test
  void aWriteReadsWrappedMemoryAtTheCall() {
    double[] source = new double[10_000];
    NdArray target = Nd.ones(10_000);
    target.assign(Nd.wrap(source).add(2));
    source[0] = 5;
    assertThat(target.max().toDouble()).isEqualTo(2);
  }

  @Test
  void everyStepOfAStencilStaysReadable() {
    NdArray grid = Nd.zeros(100, 100);
    List<NdArray> frames = new ArrayList<>();
    for (int step = 0; step < 50; step++) {
      grid.slice("1:").assign(grid.slice(":-1").add(1));
      frames.add(grid.copy());
    }
    assertThat(grid.max().toDouble()).isEqualTo(50);
    assertThat(frames.stream().map(frame -> frame.max().toInt()))
        .containsExactlyElementsOf(IntStream.rangeClosed(1, 50).boxed().toList());
  }

  @Test
  void twoWrapsOfOneMemoryAreOneArray() {
    long[] memory = {1, 2, 3, 4};
    NdArray doubled = Nd.wrap(memory).mul(2);
    Nd.wrap(MemorySegment.ofArray(memory).asSlice(8), DType.INT64)
        .assign(Nd.wrap(memory).slice(":-1"));
    assertThat(memory).containsExactly(1, 1, 2, 3);
    assertThat(doubled.toLongArray()).containsExactly(2, 4, 6, 8);
  }

  @Test
  void broadcastViewsAndReadOnlyMemoryRefuseWrites() {
    for (NdArray array :
        List.of(
            Nd.ones(2).broadcastTo(3, 2),
            Nd.wrap(MemorySegment.ofArray(new byte[2]).asReadOnly()))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> array.assign(0))
          .withMessageContaining("read-only");
    }
  }

  @Test
  void repeatedIndicesCombineOrLetTheLastWin() {
    NdArray indices = Nd.arange(1_000_000).mod(3);
    NdArray last = Nd.zeros(DType.INT64, 3);
    NdArray sums = Nd.zeros(DType.INT64, 4);
    last.set(indices, Nd.arange(1_000_000));
    Ufunc.ADD.at(sums.slice("1:"), indices, 2);
    assertThat(last.toLongArray()).containsExactly(999_999, 999_997, 999_998);
    assertThat(sums.toLongArray()).containsExactly(0, 666_668, 666_666, 666_666);
  }
}
