package dev.fuselage.gpu;

import static dev.fuselage.gpu.Computations.data;
import static dev.fuselage.type.DType.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Vec;
import dev.fuselage.gpu.Computations.Affine;
import dev.fuselage.gpu.internal.backend.GpuBackend;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * An OpenCL kernel may allow a smaller group than its device, and use more local memory than ours.
 */
class SmallGroupsTest {
  private final Device device = StandIn.OPENCL.newDevice();

  @AfterEach
  void restoreTheLimits() {
    StandIn.OPENCL.call("set_kernel_limits", 64, 24);
  }

  @Test
  void ourKernelsAreWrittenAgainForTheGroupThatTheyAllow() {
    StandIn.OPENCL.call("set_kernel_limits", 24, 24);
    SkeletonsTest.compare(device, () -> Nd.sort(data(INT8, 1500)));
    SkeletonsTest.compare(device, () -> Nd.matmul(data(FLOAT32, 70, 21), data(FLOAT32, 21, 67)));
  }

  @Test
  void aScanLeavesRoomForTheDriverAtOnce() {
    // Tiles of these 16 bytes could fill the device's local memory to the last byte.
    SkeletonsTest.compare(
        device,
        () ->
            Vec.tabulate(500, i -> new Affine(i, 1))
                .scan((f, g) -> new Affine(f.scale() + g.scale(), f.shift() + g.shift()))
                .toNdArray()
                .field("scale"));
    assertThat(GpuBackend.of(device).programs().bodies())
        .filteredOn(body -> body.contains("SCAN_GROUP"))
        .hasSize(1);
  }

  @Test
  void aScanShrinksWhereTheDriverTakesMore() {
    StandIn.OPENCL.call("set_kernel_limits", 64, 10_000);
    SkeletonsTest.compare(device, () -> data(INT64, 300).cumsum());
  }

  @Test
  void aUsersKernelIsHeldToItsOwnLimits() {
    String source = "__kernel void count(__global int* n, __local int* spare) { atomic_inc(n); }";
    GpuKernel kernel = Gpu.of(device).compile(KernelSource.of(source)).kernel("count");
    NdArray count = Nd.array(new int[1]);
    kernel.launch(Grid.of(16, 1, 4).inGroups(16, 1, 4).withLocalBytes(16_000), count);
    assertThat(count.toInt()).isEqualTo(64);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> kernel.launch(Grid.of(65).inGroups(65), count))
        .withMessage("a group of count on Modest has at most 64 work-items, unlike [65]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> kernel.launch(Grid.of(1, 1, 5).inGroups(1, 1, 5), count))
        .withMessageContaining("at most 4 work-items along z");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> kernel.launch(Grid.of(1).withLocalBytes(16_384), count))
        .withMessageContaining("bytes of local memory left");
  }
}
