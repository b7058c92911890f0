package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fuselage.Device;
import dev.fuselage.NdArray;
import dev.fuselage.gpu.internal.backend.GpuBackend;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.gpu.internal.cuda.Nvrtc;
import dev.fuselage.gpu.internal.driver.Dialect;
import dev.fuselage.type.DType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;

/** A device computes what the CPU does, bit for bit. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SkeletonsTest {
  @TestFactory
  @org.junit.jupiter.api.Order(1)
  Stream<DynamicTest> agreesWithTheCpu() {
    Device device = Components.device();
    return Computations.all().entrySet().stream()
        .map(named -> dynamicTest(named.getKey(), () -> compare(device, named.getValue())));
  }

  @TestFactory
  Stream<DynamicTest> agreesWithTheCpuWhenManyGroupsRunAtOnce() {
    Device device = Components.device();
    int units = GpuBackend.of(device).driver().capabilities().computeUnits();
    return Computations.filling(units).entrySet().stream()
        .map(named -> dynamicTest(named.getKey(), () -> compare(device, named.getValue())));
  }

  @Test
  @org.junit.jupiter.api.Order(2)
  void nvrtcCompilesEveryKernelThatHasRun() {
    Nvrtc nvrtc = Components.nvrtc();
    Device device = Components.device();
    Computations.all().values().forEach(computation -> device.call(() -> computation.get().eval()));
    Set<String> bodies = GpuBackend.of(device).programs().bodies();
    for (Skeleton skeleton : Skeleton.values()) {
      assertThat(bodies)
          .as("kernels of " + skeleton)
          .anyMatch(body -> body.endsWith(skeleton.text()));
    }
    String prelude = Skeleton.prelude(Dialect.CUDA);
    byte[] magic = "\u007fELF".getBytes(StandardCharsets.US_ASCII);
    assertThat(
            bodies.parallelStream()
                .map(body -> nvrtc.compile(prelude + body, Nvrtc.EXACT_OPTIONS, 90)))
        .allSatisfy(binary -> assertThat(binary).startsWith(magic));
  }

  static void compare(Device device, Supplier<NdArray> computation) {
    NdArray expected = Device.cpu().call(() -> computation.get().eval());
    NdArray actual = device.call(() -> computation.get().eval()).on(Device.cpu());
    assertThat(actual.dtype()).isEqualTo(expected.dtype());
    assertThat(actual.shape()).isEqualTo(expected.shape());
    assertThat(bits(actual)).isEqualTo(bits(expected));
  }

  /** All NaNs count as one. */
  private static long[] bits(NdArray array) {
    return array.dtype().isFloat()
        ? Arrays.stream(array.astype(DType.FLOAT64).toDoubleArray())
            .mapToLong(Double::doubleToLongBits)
            .toArray()
        : array.astype(DType.INT64).toLongArray();
  }
}
