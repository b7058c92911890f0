package dev.fuselage.bench;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** A two-layer model, on one row and on batches. {@code -prof gc} gives the bytes for each call. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Serving extends Timed {
  private static final int INPUTS = 64;
  private static final int HIDDEN = 128;
  private static final int OUTPUTS = 10;
  private static final int MOST_ROWS = 1000;

  private final double[] first = uniform(1, INPUTS * HIDDEN);
  private final double[] second = uniform(2, HIDDEN * OUTPUTS);
  private final double[] plainRow = uniform(3, INPUTS);
  private final NdArray requests = Nd.array(uniform(4, MOST_ROWS * INPUTS)).reshape(-1, INPUTS);
  private final NdArray scores = Nd.wrap(new double[MOST_ROWS * OUTPUTS]).reshape(-1, OUTPUTS);
  private final NdArray row = requests.slice(Index.to(1));
  private final NdArray score = scores.slice(Index.to(1));
  private final SplittableRandom sizes = new SplittableRandom(5);
  private final Program model =
      model(Nd.array(first).reshape(INPUTS, HIDDEN), Nd.array(second).reshape(HIDDEN, OUTPUTS));

  @Benchmark
  public void oneRow() {
    model.callInto(score, row);
  }

  @Benchmark
  public double[] oneRowInPlainJava() {
    double[] hidden = times(plainRow, first);
    for (int i = 0; i < HIDDEN; i++) {
      hidden[i] = Math.max(hidden[i], 0);
    }
    return times(hidden, second);
  }

  @Benchmark
  @BenchmarkMode(Mode.SampleTime)
  public void fullBatches() {
    model.callInto(scores, requests);
  }

  @Benchmark
  @BenchmarkMode(Mode.SampleTime)
  public void batchesOfAnySize() {
    Index rows = Index.to(1 + sizes.nextInt(MOST_ROWS));
    model.callInto(scores.slice(rows), requests.slice(rows));
  }

  private static Program model(NdArray hidden, NdArray last) {
    return Program.of(in -> in.matmul(hidden).maximum(0).matmul(last));
  }

  private static double[] times(double[] vector, double[] matrix) {
    int columns = matrix.length / vector.length;
    double[] result = new double[columns];
    for (int k = 0; k < vector.length; k++) {
      for (int j = 0; j < columns; j++) {
        result[j] += vector[k] * matrix[k * columns + j];
      }
    }
    return result;
  }
}
