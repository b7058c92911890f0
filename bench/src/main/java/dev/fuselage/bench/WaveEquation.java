package dev.fuselage.bench;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ode;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Ten Runge-Kutta steps of a string of 500,000 points: a million unknowns. See
 * peers/wave_equation.py.
 */
public class WaveEquation extends Timed {
  private static final int POINTS = 500_000;

  private final NdArray start =
      Nd.concatenate(Nd.wrap(uniform(1, POINTS)), Nd.zeros(POINTS)).eval();
  private final Ode string = Ode.of((_, y, i) -> slope(y, i));

  @Benchmark
  public NdArray tenSteps() {
    return string.last(start, 0, 1, 0.1).eval();
  }

  /** The state is the heights, then the speeds. Both ends are fixed. */
  private static double slope(NdArray y, long i) {
    if (i < POINTS) {
      return y.at(i + POINTS).getDouble();
    }
    long point = i - POINTS;
    return point == 0 || point == POINTS - 1
        ? 0
        : y.at(point - 1).getDouble() - 2 * y.at(point).getDouble() + y.at(point + 1).getDouble();
  }
}
