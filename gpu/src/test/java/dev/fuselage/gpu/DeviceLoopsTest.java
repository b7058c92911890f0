package dev.fuselage.gpu;

import static dev.fuselage.gpu.Computations.data;
import static dev.fuselage.gpu.Computations.indexedLoop;
import static dev.fuselage.type.DType.FLOAT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Device;
import dev.fuselage.Loops;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.gpu.internal.backend.GpuBackend;
import dev.fuselage.gpu.internal.device.Transfers;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiled loops give the CPU's bits. Few kinds, as each kernel takes a while to compile. */
class DeviceLoopsTest {
  private final Device device = Components.device();

  @Test
  void anElementWiseScanIsOneLaunch() {
    Supplier<NdArray> scan =
        () ->
            Loops.scanWithOutputs(
                    List.of(Nd.ones(FLOAT32, 5000), Nd.zeros(FLOAT32)),
                    List.of(data(FLOAT32, 7, 5000).eval()),
                    (s, item) ->
                        Loops.Result.of(
                            List.of(
                                s.get(0).mul(s.get(1)).add(item.getFirst()), s.get(1).add(0.25)),
                            s.subList(0, 1)))
                .outputs()
                .getFirst();
    SkeletonsTest.compare(device, scan);
    assertThat(device.call(() -> scan.get().explain()).toString())
        .contains("1 kernel", " launch: ");
  }

  @Test
  void stepsReachItemsOfAnyAlignment() {
    SkeletonsTest.compare(
        device,
        () ->
            Loops.scan(
                Nd.ones(FLOAT32, 4099),
                data(FLOAT32, 6, 4099).slice("::-1"),
                (x, item) -> x.slice("::-1").add(item)));
  }

  @Test
  void noStepWaitsForTheHostEvenToCheckAnIndex() {
    SkeletonsTest.compare(device, () -> indexedLoop(40));
    Transfers transfers = GpuBackend.of(device).memory().transfers();
    long[] counts = new long[2];
    for (int i = 0; i < counts.length; i++) {
      long steps = 4 + 30L * i;
      NdArray lazy = device.call(() -> indexedLoop(steps));
      long before = transfers.downloads().count().sum() + transfers.uploads().count().sum();
      lazy.eval();
      counts[i] = transfers.downloads().count().sum() + transfers.uploads().count().sum() - before;
    }
    assertThat(counts[1]).isEqualTo(counts[0]);
  }

  @ParameterizedTest
  @ValueSource(longs = {45, Long.MAX_VALUE})
  void theFirstFailureIsThrownLater(long steps) {
    assertThatThrownBy(() -> device.call(() -> indexedLoop(steps).eval()))
        .isInstanceOf(IndexOutOfBoundsException.class)
        .hasMessageContaining("index 40 ");
  }

  @Test
  void aLoopThatWouldNeverEndIsNotOneKernel() {
    NdArray endless =
        device.call(() -> Loops.repeat(Long.MAX_VALUE, Nd.ones(FLOAT32, 9), (_, x) -> x.add(1)));
    assertThat(endless.explain().toString()).contains("for each step");
  }

  @Test
  void aWhileLoopStops() {
    SkeletonsTest.compare(
        device, () -> Loops.repeatWhile(Nd.ones(FLOAT32, 1), x -> x.less(100), x -> x.mul(2)));
  }
}
