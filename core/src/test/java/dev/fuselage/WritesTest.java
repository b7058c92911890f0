package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(ints = {5, 4096, 4097, 100_000})
  void aLaterWriteToTheSourceLeavesTheTargetAlone(int size) {
    List<Consumer<NdArray>> writes =
        List.of(
            source -> source.at(0).set(9),
            source -> source.assign(9),
            source -> source.addAssign(8),
            source -> source.set(new int[] {0}, 9),
            source -> Parallel.forEach(1, i -> source.at(i).set(9)),
            source -> Program.of(a -> a.mul(9)).callInto(source, Nd.ones(source.shape())));
    for (Consumer<NdArray> write : writes) {
      for (NdArray source : List.of(Nd.ones(size), Nd.ones(size).eval(), Nd.ones(1).eval())) {
        NdArray target = Nd.zeros(size);
        target.assign(source);
        write.accept(source);
        assertThat(source.at(0).getDouble()).isEqualTo(9);
        assertThat(target.toDoubleArray()).containsOnly(1);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 4097, 100_000})
  void aSwapKeepsBothSides(int size) {
    Vec<Double> zeros = Nd.zeros(size).eval().asVec(Double.class);
    Vec<Double> ones = Nd.ones(size).eval().asVec(Double.class);
    zeros.swap(ones);
    assertThat(ones.toNdArray().toDoubleArray()).containsOnly(0);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> zeros.swap(Nd.zeros(1).broadcastTo(size).asVec(Double.class)));
    assertThat(zeros.toNdArray().toDoubleArray()).containsOnly(1);
  }

  @Test
  void aWriteWhoseValuesFailThrowsAtTheCallAndLeavesTheTarget() {
    Vec<Long> target = Vec.range(5000);
    Vec<Long> failing = Vec.range(5000).ordered((a, b) -> (int) (1 / (a + b - 1))).argsort();
    assertThatExceptionOfType(ArithmeticException.class).isThrownBy(() -> target.assign(failing));
    assertThat(target.get(-1)).isEqualTo(4999);
  }

  @Test
  void bytesBetweenAStructsFieldsOutliveAWriteToTheFields() {
    record Padded(byte tag, long value) {}
    NdArray structs = Nd.zeros(StructType.of(Padded.class), 5000);
    NdArray bytes = structs.view(DType.UINT8);
    bytes.assign(7);
    NdArray old = structs.field("tag").sum();
    structs.slice("1:").assign(Nd.zeros(structs.dtype(), 1));
    assertThat(bytes.slice(":16").toIntArray()).containsOnly(7);
    assertThat(old.toLong()).isEqualTo(35_000);
  }

  @Test
  void aReadOnlyWrapOfTheTargetIsReadBeforeItIsOverwritten() {
    long[] memory = LongStream.range(0, 50_000).toArray();
    NdArray readOnly = Nd.wrap(MemorySegment.ofArray(memory).asReadOnly(), DType.INT64);
    Nd.wrap(memory).assign(Nd.flip(readOnly));
    assertThat(memory).isEqualTo(LongStream.range(0, 50_000).map(i -> 49_999 - i).toArray());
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
