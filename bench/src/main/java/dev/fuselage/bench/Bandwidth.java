package dev.fuselage.bench;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Two workloads that only move memory, each beside the time that memory takes: that of loops on all
 * cores which touch the same arrays with next to no arithmetic, and allocate nothing.
 */
public class Bandwidth extends Timed {
  private static final int COUNT = 1 << 24;
  private static final int PART = 1 << 18;

  private final double[] a = uniform(1, COUNT);
  private final double[] b = uniform(2, COUNT);
  private final double[] c = uniform(3, COUNT);
  private final double[] out = new double[COUNT];
  private final int[] day = new SplittableRandom(4).ints(COUNT, 0, 1000).toArray();

  @Benchmark
  public NdArray triad() {
    return Nd.wrap(a).mul(2).add(Nd.wrap(b).mul(Nd.wrap(c))).eval();
  }

  @Benchmark
  public double[] triadMemory() {
    parts()
        .forEach(
            start -> {
              for (int i = start; i < start + PART; i++) {
                out[i] = a[i] + b[i] + c[i];
              }
            });
    return out;
  }

  @Benchmark
  public double filterSum() {
    NdArray days = Nd.wrap(day);
    NdArray discount = Nd.wrap(a);
    NdArray keep =
        days.greaterEqual(200)
            .logicalAnd(days.less(700))
            .logicalAnd(discount.greater(0.3))
            .logicalAnd(discount.less(0.8));
    return Nd.wrap(b).mul(discount).get(keep).sum().toDouble();
  }

  /** One read of each cache line brings in all the bytes. */
  @Benchmark
  public long filterSumMemory() {
    return parts()
        .mapToLong(
            start -> {
              long bits = 0;
              for (int i = start; i < start + PART; i += Long.BYTES) {
                bits ^=
                    Double.doubleToRawLongBits(a[i]) ^ Double.doubleToRawLongBits(b[i]) ^ day[i];
              }
              return bits;
            })
        .sum();
  }

  private static IntStream parts() {
    return IntStream.range(0, COUNT / PART).parallel().map(part -> part * PART);
  }
}
