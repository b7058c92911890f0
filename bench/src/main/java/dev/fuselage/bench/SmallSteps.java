package dev.fuselage.bench;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Parallel;
import dev.fuselage.Scalars;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** The fixed cost of one small step in the Java API, beside the plain Java for it. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class SmallSteps extends Timed {
  private static final int SIDE = 64;

  private final double[] plainFrom = uniform(1, SIDE * SIDE);
  private final double[] plainTo = new double[SIDE * SIDE];
  private final NdArray from = Nd.array(plainFrom).reshape(SIDE, SIDE);
  private final NdArray to = Nd.zeros(SIDE, SIDE).eval();
  private final NdArray thirty = Nd.array(uniform(2, 30));
  private double argument = 0.7;

  @Benchmark
  public void element() {
    to.at(3, 4).set(from.at(4, 5).getDouble());
  }

  @Benchmark
  public double dotOfThirty() {
    return thirty.dot(thirty).toDouble();
  }

  @Benchmark
  public void stencil() {
    NdArray in = from;
    NdArray out = to;
    Parallel.forEach(
        SIDE - 2,
        SIDE - 2,
        (i, j) ->
            out.at(i + 1, j + 1)
                .set(
                    0.25
                        * (in.at(i, j + 1).getDouble()
                            + in.at(i + 2, j + 1).getDouble()
                            + in.at(i + 1, j).getDouble()
                            + in.at(i + 1, j + 2).getDouble())));
  }

  @Benchmark
  public void stencilInPlainJava() {
    for (int i = 1; i < SIDE - 1; i++) {
      for (int at = i * SIDE + 1; at < (i + 1) * SIDE - 1; at++) {
        plainTo[at] =
            0.25
                * (plainFrom[at - SIDE]
                    + plainFrom[at + SIDE]
                    + plainFrom[at - 1]
                    + plainFrom[at + 1]);
      }
    }
  }

  @Benchmark
  public double erf() {
    return Scalars.erf(argument);
  }

  @Benchmark
  public double exp() {
    return Math.exp(argument);
  }
}
