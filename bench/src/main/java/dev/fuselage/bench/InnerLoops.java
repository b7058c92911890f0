package dev.fuselage.bench;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Parallel;
import dev.fuselage.Vec;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** Lambdas that loop over Java arrays, beside parallel streams that call the same methods. */
@Warmup(iterations = 8, time = 1)
public class InnerLoops extends Timed {
  private static final int BODIES = 2048;
  private static final int SAMPLES = 1_000_000;

  /** A field, so that neither compiler knows the inner loop's length. */
  @Param("25")
  public int tapCount;

  private final double[] places = uniform(1, BODIES);
  private final double[] signal = uniform(2, 2 * SAMPLES);
  private final double[] plainFiltered = new double[SAMPLES];
  private final NdArray filtered = Nd.zeros(SAMPLES).eval();

  @Benchmark
  public double potentials() {
    double[] all = places;
    return Vec.tabulate(BODIES, body -> potential(all, (int) body)).reduce(0.0, Double::sum);
  }

  @Benchmark
  public double potentialsInJava() {
    return IntStream.range(0, BODIES).parallel().mapToDouble(body -> potential(places, body)).sum();
  }

  @Benchmark
  public NdArray filter() {
    double[] input = signal;
    double[] taps = uniform(3, tapCount);
    NdArray output = filtered;
    Parallel.forEach(SAMPLES, i -> output.at(i).set(weighted(input, taps, (int) i)));
    return output;
  }

  @Benchmark
  public double[] filterInJava() {
    double[] taps = uniform(3, tapCount);
    IntStream.range(0, SAMPLES)
        .parallel()
        .forEach(i -> plainFiltered[i] = weighted(signal, taps, i));
    return plainFiltered;
  }

  private static double potential(double[] places, int body) {
    double total = 0;
    for (double other : places) {
      double distance = other - places[body];
      total += 1 / Math.sqrt(distance * distance + 0.01);
    }
    return total;
  }

  private static double weighted(double[] signal, double[] taps, int first) {
    double total = 0;
    for (int tap = 0; tap < taps.length; tap++) {
      total += taps[tap] * signal[first + tap];
    }
    return total;
  }
}
