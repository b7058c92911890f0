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

/** Times float32 work on a device. peers/on_cupy.py does the same work in the same way. */
public final class OnGpu {
  private static final int SAMPLES = 9;

  /** How many calls a sample queues before it waits for the device. */
  private static final int CALLS = 10;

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
    NdArray m = a.reshape(1L << (Long.numberOfTrailingZeros(count) / 2), -1);
    time(gpu, "broadcast", 2 * source.byteSize(), () -> m.sub(m.slice("0")).eval());
    time(gpu, "black_scholes", 4 * source.byteSize(), () -> Options.price(a, b, c).eval());
    time(gpu, "sum", source.byteSize(), () -> a.sum().eval());
    time(gpu, "column_sums", source.byteSize(), () -> m.sum(0).eval());
    time(gpu, "scan", 2 * source.byteSize(), () -> a.cumsum().eval());
    time(gpu, "compact", 3 * source.byteSize() / 2, () -> a.get(a.greater(0.6)).eval());
    time(gpu, "sort", 2 * source.byteSize(), () -> Nd.sort(a).eval());
    time(
        gpu,
        "histogram",
        source.byteSize(),
        () -> Nd.bincount(a.mul(900).astype(DType.INT32), null, 1000).eval());
    NdArray square = a.slice(":" + count / 16).reshape(m.shape()[0] / 4, -1);
    time(
        gpu,
        "matmul",
        3 * source.byteSize() / 16,
        () -> Nd.matmul(square, square.transpose()).eval());
  }

  /** Prints the median time, and the rate at which the inputs and outputs would move in it. */
  private static void time(Gpu gpu, String name, long bytes, Runnable work) {
    long[] nanos = new long[SAMPLES];
    for (int sample = 0; sample < SAMPLES; sample++) {
      System.gc(); // returns the last results' memory to the pool
      long start = System.nanoTime();
      for (int call = 0; call < CALLS; call++) {
        work.run();
      }
      gpu.device().finish();
      nanos[sample] = (System.nanoTime() - start) / CALLS;
    }
    Arrays.sort(nanos);
    long median = nanos[SAMPLES / 2];
    IO.println("%-15s%10.3f ms%10.1f GB/s".formatted(name, median / 1e6, (double) bytes / median));
  }
}
