package dev.fuselage.bench;

import dev.fuselage.Device;
import dev.fuselage.Fft;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.gpu.internal.backend.GpuBackend;
import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.type.DType;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Times float32 work on a device. peers/on_cupy.py does the same work in the same way. */
public final class OnGpu {
  private static final int SAMPLES = 9;

  /** How many calls a sample queues before it waits for the device. */
  private static final int CALLS = 10;

  /** Until the JIT has compiled the host's side, a call takes as long as a large kernel. */
  private static final Duration WARM_UP = Duration.ofSeconds(1);

  private static final long WARM_UP_ELEMENTS = 1 << 16;

  /** Some work, and the bytes of its inputs and outputs. */
  private record Workload(String name, long bytes, Runnable work) {}

  private OnGpu() {}

  /** Takes the device's name, and the base-2 logarithm of the number of elements. */
  public static void main(String[] arguments) {
    Device device = Device.named(arguments[0]);
    IO.println(device.description());
    for (Workload small : workloads(device, WARM_UP_ELEMENTS)) {
      for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP.toNanos(); ) {
        small.work().run();
      }
    }
    for (Workload large : workloads(device, 1L << Integer.parseInt(arguments[1]))) {
      long nanos = medianNanos(device, large.work());
      IO.println(
          "%-15s%10.3f ms%10.1f GB/s"
              .formatted(large.name(), nanos / 1e6, (double) large.bytes() / nanos));
    }
  }

  private static List<Workload> workloads(Device device, long count) {
    NdArray a = uniform(device, 0, count);
    NdArray b = uniform(device, 1, count);
    NdArray c = uniform(device, 2, count);
    long rows = 1L << (Long.numberOfTrailingZeros(count) / 2);
    NdArray m = a.reshape(rows, -1);
    NdArray square = a.slice(":" + rows * rows / 16).reshape(rows / 4, -1);
    long bytes = count * Float.BYTES;
    Block source = GpuBackend.of(device).memory().allocate(bytes, true);
    Block target = GpuBackend.of(device).memory().allocate(bytes, true);
    return List.of(
        new Workload("copy", 2 * bytes, () -> source.copy(0, target, 0, bytes)),
        new Workload("triad", 4 * bytes, () -> a.mul(2).add(b.mul(c)).eval()),
        new Workload("broadcast", 2 * bytes, () -> m.sub(m.slice("0")).eval()),
        new Workload("black_scholes", 4 * bytes, () -> Options.price(a, b, c).eval()),
        new Workload("sum", bytes, () -> a.sum().eval()),
        new Workload("column_sums", bytes, () -> m.sum(0).eval()),
        new Workload("scan", 2 * bytes, () -> a.cumsum().eval()),
        new Workload("compact", 3 * bytes / 2, () -> a.get(a.greater(0.6)).eval()),
        new Workload("sort", 2 * bytes, () -> Nd.sort(a).eval()),
        new Workload(
            "histogram",
            bytes,
            () -> Nd.bincount(a.mul(900).astype(DType.INT32), null, 1000).eval()),
        new Workload("matmul", 3 * bytes / 16, () -> Nd.matmul(square, square).eval()),
        new Workload("rfft", 2 * bytes, () -> Fft.rfft(a).eval()),
        new Workload("rfft2", 2 * bytes, () -> Fft.rfft2(m).eval()));
  }

  private static NdArray uniform(Device device, long seed, long count) {
    return device.call(() -> RandomKey.of(seed).random(DType.FLOAT32, count).add(0.1).eval());
  }

  private static long medianNanos(Device device, Runnable work) {
    long[] nanos = new long[SAMPLES];
    for (int sample = 0; sample < SAMPLES; sample++) {
      System.gc(); // returns the last results' memory to the pool
      long start = System.nanoTime();
      for (int call = 0; call < CALLS; call++) {
        work.run();
      }
      device.finish();
      nanos[sample] = (System.nanoTime() - start) / CALLS;
    }
    Arrays.sort(nanos);
    return nanos[SAMPLES / 2];
  }
}
