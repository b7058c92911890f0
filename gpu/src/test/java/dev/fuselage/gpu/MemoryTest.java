package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Vec;
import dev.fuselage.gpu.internal.backend.GpuBackend;
import dev.fuselage.gpu.internal.device.Transfers;
import dev.fuselage.type.DType;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When data moves, and what happens when there is no room for it. */
class MemoryTest {
  private final Device device = Components.device();
  private final Transfers transfers = GpuBackend.of(device).memory().transfers();

  @BeforeEach
  void startCounting() {
    for (Transfers.Tally tally : List.of(transfers.uploads(), transfers.downloads())) {
      tally.count().reset();
      tally.bytes().reset();
    }
  }

  @Test
  void aChainOfKernelsMakesOneUploadAndOneDownload() {
    NdArray a = Nd.array(new double[] {4, 1, 3, 2}).on(device);
    NdArray centred = a.sub(a.mean()).eval();
    assertThat(Nd.sort(centred).cumsum().mul(a).eval().toDoubleArray())
        .containsExactly(-6, -2, -4.5, 0);
    assertThat(transfers.uploads().count()).hasValue(1);
    assertThat(transfers.downloads().count()).hasValue(1);
  }

  @Test
  void readingASliceDownloadsOnlyItsRange() {
    NdArray squares = device.call(() -> Nd.arange(1 << 20).square().eval());
    assertThat(squares.slice("1000:1002").toLongArray()).containsExactly(1_000_000, 1_002_001);
    assertThat(transfers.downloads().bytes()).hasValue(16);
  }

  @Test
  void writesOnEitherSideAreSeenOnTheOther() {
    NdArray a = device.call(() -> Nd.arange(5).square().eval());
    NdArray before = a.add(1);
    a.on(Device.cpu()).set("1:3", -1);
    a.set("4", 7);
    assertThat(a.mul(2).toLongArray()).containsExactly(0, -2, -2, 18, 14);
    assertThat(before.toLongArray()).containsExactly(1, 2, 5, 10, 17);
  }

  @Test
  void aFailedCheckIsTheCpusException() {
    NdArray table = Nd.array(new double[] {1, 2, 3});
    Supplier<Object> outside = () -> Vec.range(4).map(i -> table.at(i).getDouble()).toList();
    assertThatThrownBy(() -> device.call(outside))
        .isInstanceOf(IndexOutOfBoundsException.class)
        .hasMessage(catchThrowable(() -> Device.cpu().call(outside)).getMessage());
    assertThatThrownBy(() -> device.call(() -> Vec.range(4).map(i -> 6 / i).toList()))
        .isInstanceOf(ArithmeticException.class);
  }

  static final class RunsOutOfMemory {
    public static void main(String[] arguments) {
      Components.device()
          .run(
              () -> {
                List<NdArray> kept = new ArrayList<>();
                IO.println(
                    catchThrowable(
                        () ->
                            IntStream.range(0, 99)
                                .forEach(i -> kept.add(Nd.arange(1 << 17).add(i).eval()))));
                kept.clear();
                IO.println(
                    IntStream.range(0, 99)
                        .mapToLong(i -> Nd.arange(1 << 17).add(i).eval().at(0).getLong())
                        .sum());
              });
    }
  }

  @Test
  void theDeviceWorksAfterRunningOutOfMemory() throws Exception {
    assertThat(ChildJvm.run(RunsOutOfMemory.class, Map.of("FUSELAGE_MAX_DEVICE_MEMORY", "8m")))
        .satisfiesExactly(
            refusal ->
                assertThat(refusal).contains("MemoryLimitException", "FUSELAGE_MAX_DEVICE_MEMORY"),
            sum -> assertThat(sum).isEqualTo("4851"));
  }

  @Test
  void lentMemoryCanBeWrappedWithNoCopy() {
    Gpu gpu = Gpu.of(device);
    NdArray a = device.call(() -> Nd.arange(6).square().eval());
    long[] handle = new long[1];
    gpu.lend(a, pointer -> handle[0] = pointer.handle());
    gpu.wrap(handle[0], DType.INT64, 2, 3).set("1", Nd.arange(3).negative());
    assertThat(a.toLongArray()).containsExactly(0, 1, 4, 0, -1, -2);
    assertThat(transfers.uploads().count()).hasValue(0);
    assertThatThrownBy(() -> gpu.wrap(handle[0], DType.INT64, 1 << 28))
        .hasMessageContaining("2147483648 bytes");
    Reference.reachabilityFence(a);
  }
}
