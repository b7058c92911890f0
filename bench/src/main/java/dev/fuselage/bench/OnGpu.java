package dev.fuselage.bench;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.gpu.Gpu;
import dev.fuselage.gpu.internal.backend.GpuBackend;
import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Times float32 work on a device, waiting for it each time. peers/on_cupy.py does the same work.
 */
public final class OnGpu {
  private static final int RUNS = 9;

  private OnGpu() {}

  /** Takes the device's name, and the base-2 logarithm of the number of elements. */
  public static void main(String[] arguments) {
    Gpu gpu = Gpu.of(Device.named(arguments[0]));
    long count = 1L << Integer.parseInt(arguments[1]);
    List<NdArray> inputs =
        IntStream.range(0, 3)
            .mapToObj(
                seed ->
                    gpu.device()
                        .call(
                            () -> RandomKey.of(seed).random(DType.FLOAT32, count).add(0.1).eval()))
            .toList();
    NdArray a = inputs.get(0);
    NdArray b = inputs.get(1);
    NdArray c = inputs.get(2);
    IO.println(gpu.device().description());
    GpuBackend backend = GpuBackend.of(gpu.device());
    Block source = backend.memory().allocate(count * Float.BYTES, true);
    Block target = backend.memory().allocate(source.byteSize(), true);

    time(gpu, "copy", 2 * source.byteSize(), () -> source.copy(0, target, 0, source.byteSize()));
    time(gpu, "triad", 4 * source.byteSize(), () -> a.mul(2).add(b.mul(c)).eval());
    time(gpu, "black_scholes", 4 * source.byteSize(), () -> Options.price(a, b, c).eval());
    time(gpu, "sum", source.byteSize(), () -> a.sum().eval());
    time(gpu, "scan", 2 * source.byteSize(), () -> a.cumsum().eval());
    time(gpu, "compact", 3 * source.byteSize() / 2, () -> a.get(a.greater(0.6)).eval());
    time(gpu, "sort", 2 * source.byteSize(), () -> Nd.sort(a).eval());
    time(
        gpu,
        "histogram",
        source.byteSize(),
        () -> Nd.bincount(a.mul(900).astype(DType.INT32), null, 1000).eval());
  }

  /** Prints the median time, and the rate at which the inputs and outputs would move in it. */
  private static void time(Gpu gpu, String name, long bytes, Runnable work) {
    long[] nanos = new long[RUNS];
    for (int run = 0; run < RUNS; run++) {
      System.gc(); // returns the last result's memory to the pool
      long start = System.nanoTime();
      work.run();
      gpu.device().finish();
      nanos[run] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    IO.println(
        "%-15s%10.3f ms%10.1f GB/s"
            .formatted(name, nanos[RUNS / 2] / 1e6, (double) bytes / nanos[RUNS / 2]));
  }
}
