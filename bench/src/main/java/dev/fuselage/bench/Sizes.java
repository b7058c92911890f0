package dev.fuselage.bench;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The simplest expression, {@code a + 1} into a new array, where there is nothing to fuse. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Sizes extends Timed {
  @Param({"100", "10000", "1000000", "100000000"})
  public int size;

  private double[] values = {};
  private NdArray array = Nd.zeros(0);

  /** The same input in ND4J's memory. */
  @State(Scope.Benchmark)
  public static class InNd4j {
    private INDArray array = Nd4j.empty();

    @Setup
    public void fill(Sizes sizes) {
      array = Nd4j.createFromArray(sizes.values);
    }
  }

  @Setup
  public void fill() {
    values = uniform(1, size);
    array = Nd.wrap(values);
  }

  @Benchmark
  public NdArray fuselage() {
    return array.add(1).eval();
  }

  @Benchmark
  public double[] loop() {
    double[] sums = new double[size];
    for (int i = 0; i < size; i++) {
      sums[i] = values[i] + 1;
    }
    return sums;
  }

  @Benchmark
  public double[] parallelStream() {
    return Arrays.stream(values).parallel().map(x -> x + 1).toArray();
  }

  @Benchmark
  public long nd4j(InNd4j in) {
    try (INDArray sums = in.array.add(1)) {
      return sums.length();
    }
  }
}
