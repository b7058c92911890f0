package dev.fuselage.bench;

import dev.fuselage.Vec;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/** Parallel algorithms with lambdas on 2^24 elements, beside the JDK's parallel equivalents. */
public class Algorithms extends Timed {
  private static final int COUNT = 1 << 24;

  private final double[] values = uniform(1, COUNT);
  private final int[] keys = new SplittableRandom(2).ints(COUNT, 0, 1000).toArray();

  @Benchmark
  public double filterMapReduce() {
    return Vec.wrap(values).filter(x -> x > 0.6).map(x -> x * x).reduce(0.0, Double::sum);
  }

  @Benchmark
  public double filterMapReduceInJdk() {
    return Arrays.stream(values)
        .parallel()
        .filter(x -> x > 0.6)
        .map(x -> x * x)
        .reduce(0, Double::sum);
  }

  @Benchmark
  public Vec<Double> scan() {
    return Vec.wrap(values).scan(Double::sum).eval();
  }

  @Benchmark
  public double[] scanInJdk() {
    double[] sums = values.clone();
    Arrays.parallelPrefix(sums, Double::sum);
    return sums;
  }

  @Benchmark
  public Vec<Double> keyedReduce() {
    return Vec.wrap(keys).groups().reduce(Vec.wrap(values), Double::sum).eval();
  }

  @Benchmark
  public Map<Integer, Double> keyedReduceInJdk() {
    return IntStream.range(0, COUNT)
        .parallel()
        .boxed()
        .collect(Collectors.groupingBy(i -> keys[i], Collectors.summingDouble(i -> values[i])));
  }

  @Benchmark
  public Vec<Double> sort() {
    return Vec.wrap(values).sort().eval();
  }

  @Benchmark
  public double[] sortInJdk() {
    double[] sorted = values.clone();
    Arrays.parallelSort(sorted);
    return sorted;
  }
}
