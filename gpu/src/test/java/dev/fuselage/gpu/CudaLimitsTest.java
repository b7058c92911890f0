package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.gpu.internal.cuda.Nvrtc;
import dev.fuselage.gpu.internal.driver.Dialect;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Launches stay within what CUDA, the GPU's generation and each function allow. */
class CudaLimitsTest {
  private final Device device = StandIn.CUDA.newDevice();

  @AfterEach
  void liftTheLimits() {
    StandIn.CUDA.call("set_kernel_limits", 1024, 0);
  }

  @Test
  void aChosenBlockKeepsTheGridAndItselfWithinTheLimits() {
    assertThat(blockOf(Grid.of(1000, 7))).containsExactly(250L, 1L, 1L);
    assertThat(blockOf(Grid.of(1, 1, 256))).containsExactly(1L, 1L, 64L);
    assertThat(blockOf(Grid.of(256, 100_000))).containsExactly(128L, 2L, 1L);
    assertThat(blockOf(Grid.of(256, 3 * 65_535, 5 * 65_535))).containsExactly(16L, 3L, 5L);
    assertThat(blockOf(Grid.of(9, 509 * 65_521))).containsExactly(1L, 509L, 1L);
    assertThat(blockOf(Grid.of(1L << 40))).containsExactly(1024L, 1L, 1L);
    kernel().launch(Grid.of(0, 100_003));
  }

  @Test
  void aGridPastALimitIsRefusedByName() {
    kernel().launch(Grid.of(1, 65_535, 64 * 65_535).inGroups(1, 1, 64));
    assertRefused(Grid.of(1, 65_536).inGroups(1, 1), "65535 groups along y");
    assertRefused(Grid.of(1, 1, 65_536).inGroups(1, 1, 1), "65535 groups along z");
    assertRefused(Grid.of(1, (1L << 32) + 1).inGroups(1, 1), "65535 groups along y");
    assertRefused(Grid.of(1L << 31).inGroups(1), "2147483647 groups along x");
    assertRefused(Grid.of(1, 1, 65).inGroups(1, 1, 65), "64 work-items along z");
    assertRefused(Grid.of(1, 100_003), "65535 groups along y");
  }

  @Test
  void aFunctionsOwnLimitsHold() {
    StandIn.CUDA.call("set_kernel_limits", 96, 40_000);
    assertThat(blockOf(Grid.of(1024).withLocalBytes(9152))).containsExactly(64L, 1L, 1L);
    assertRefused(Grid.of(128).inGroups(128), "at most 96 work-items");
    assertRefused(Grid.of(1).withLocalBytes(9153), "9152 bytes of local memory left");
    device.run(() -> Nd.arange(100_000).cumsum().eval());
    assertThat(lastBlock()).containsExactly(64L, 1L, 1L);
  }

  /** NVRTC 13 has dropped those GPUs, so their macro and their lack of the function are staged. */
  @Test
  void theHeaderCompilesWithoutAtomicSumsOfFloat64() {
    String maxwell =
        """
        #undef __CUDA_ARCH__
        #define __CUDA_ARCH__ 520
        template <typename T> __device__ T oldAdd(T* at, T value) { return atomicAdd(at, value); }
        __device__ double oldAdd(double* at, double value) = delete;
        #define atomicAdd oldAdd
        """;
    String body = "#define GROUP 1\nKERNEL run(f64* sum) { GLOBAL_ADD_f64(sum, 1); }";
    String source = maxwell + Skeleton.prelude(Dialect.CUDA) + body;
    assertThat(Components.nvrtc().compile(source, Nvrtc.EXACT_OPTIONS, 90)).isNotEmpty();
  }

  private GpuKernel kernel() {
    return Gpu.of(device).compile(KernelSource.of("")).kernel("rest");
  }

  private List<Long> blockOf(Grid grid) {
    kernel().launch(grid);
    return lastBlock();
  }

  private static List<Long> lastBlock() {
    return LongStream.range(0, 3)
        .mapToObj(axis -> StandIn.CUDA.call("last_block_along", axis))
        .toList();
  }

  private void assertRefused(Grid grid, String limit) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> kernel().launch(grid))
        .withMessageContainingAll("rest", limit);
  }
}
