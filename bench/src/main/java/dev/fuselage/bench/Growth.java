package dev.fuselage.bench;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Work of many small parts, at one size and at ten times that, which should take about ten times as
 * long. In this heap, the smaller lazy array is under a sixteenth of it and the larger one is over.
 */
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g"})
@Warmup(iterations = 12, time = 1)
public class Growth extends Timed {
  private static final int ROW_LENGTH = 8;
  private static final int WRITES_PER_LOOP = 10;

  @Param({"1", "10"})
  public int scale;

  private List<double[]> plainRows = List.of();
  private List<NdArray> rows = List.of();
  private double[] plainLarge = {};
  private NdArray large = Nd.zeros(0);

  @Setup
  public void fill() {
    plainRows = IntStream.range(0, 4000 * scale).mapToObj(i -> uniform(i, ROW_LENGTH)).toList();
    rows = plainRows.stream().map(Nd::array).toList();
    plainLarge = uniform(1, 1_000_000 * scale);
    large = Nd.array(plainLarge);
  }

  @Benchmark
  public NdArray stack() {
    return Nd.stack(rows, 0).eval();
  }

  @Benchmark
  public double[] stackInJava() {
    double[] matrix = new double[plainRows.size() * ROW_LENGTH];
    for (int row = 0; row < plainRows.size(); row++) {
      System.arraycopy(plainRows.get(row), 0, matrix, row * ROW_LENGTH, ROW_LENGTH);
    }
    return matrix;
  }

  /** Each sum leaves the array with a possible reader, for which the next loop must preserve it. */
  @Benchmark
  public double shortLoops() {
    NdArray array = large;
    double total = 0;
    for (int step = 0; step < 100 * scale; step++) {
      Parallel.forEach(WRITES_PER_LOOP, i -> array.at(i * 1000).set(i));
      total += array.slice(":100").sum().toDouble();
    }
    return total;
  }

  @Benchmark
  public double shortLoopsInJava() {
    double total = 0;
    for (int step = 0; step < 100 * scale; step++) {
      IntStream.range(0, WRITES_PER_LOOP).parallel().forEach(i -> plainLarge[i * 1000] = i);
      total += Arrays.stream(plainLarge, 0, 100).sum();
    }
    return total;
  }

  @Benchmark
  public double lazyReads() {
    long size = 2_500_000L * scale;
    NdArray roots = Nd.arange(size).sqrt();
    double total = 0;
    for (long i = 0; i < size; i += 25) {
      total += roots.at(i).getDouble();
    }
    return total;
  }

  @Benchmark
  public double lazyReadsInJava() {
    double[] roots = new double[2_500_000 * scale];
    Arrays.setAll(roots, Math::sqrt);
    double total = 0;
    for (int i = 0; i < roots.length; i += 25) {
      total += roots[i];
    }
    return total;
  }
}
