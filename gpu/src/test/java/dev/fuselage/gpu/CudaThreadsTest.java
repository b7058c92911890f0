package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.gpu.internal.backend.GpuBackend;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** A CUDA context is current on a thread of the operating system, which virtual threads change. */
class CudaThreadsTest {
  private final Device device = StandIn.CUDA.newDevice();

  /** They most often lose their carriers while they wait for a function to be linked. */
  @RepeatedTest(3)
  void virtualThreadsShareANewDevice() throws Exception {
    List<Future<Long>> results = new ArrayList<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (long i = 0; i < 64; i++) {
        long value = i;
        results.add(threads.submit(() -> throughTheDevice(value)));
      }
    }
    for (int i = 0; i < results.size(); i++) {
      assertThat(results.get(i).get()).isEqualTo(i);
    }
  }

  @Test
  void anInterruptNeitherCutsACallShortNorIsLost() throws Exception {
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Future<Boolean> stillInterrupted =
          threads.submit(
              () -> {
                Thread.currentThread().interrupt();
                assertThat(GpuBackend.of(device).driver().allocate(512)).isNotZero();
                return Thread.interrupted();
              });
      assertThat(stillInterrupted.get()).isTrue();
    }
  }

  private long throughTheDevice(long value) {
    Gpu gpu = Gpu.of(device);
    device.finish();
    NdArray array = Nd.array(new long[] {value}).on(device);
    gpu.compile(KernelSource.of("")).kernel("rest").launch(Grid.of(1), array);
    array.add(1).eval();
    long[] handle = new long[1];
    gpu.lend(array, pointer -> handle[0] = pointer.handle());
    long read = gpu.wrap(handle[0], DType.INT64, 1).toLongArray()[0];
    gpu.trim();
    assertThat(array.toLongArray()).containsExactly(read);
    return read;
  }
}
