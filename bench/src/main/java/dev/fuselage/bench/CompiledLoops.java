package dev.fuselage.bench;

import dev.fuselage.Loops;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;

/** {@link Loops#repeat} beside plain Java loops. See peers/compiled_loops.py for JAX's. */
public class CompiledLoops extends Timed {
  private static final int STEPS = 1000;
  private static final int LORENZ_STEPS = 1_000_000;
  private static final int SIDE = 256;

  private final double[] plainPopulations = uniform(1, 100_000);
  private final double[] plainGrid = uniform(2, SIDE * SIDE);
  private final NdArray populations;
  private final NdArray grid = Nd.array(plainGrid).reshape(SIDE, SIDE);
  private final NdArray angles = Nd.array(uniform(3, 10_000));
  private final Program damping =
      Program.of(
          (start, rate) ->
              Loops.repeat(STEPS, start, (_, x) -> x.sub(x.sin().mul(rate))).square().sum());
  private final Program dampingSlope = damping.grad(1);

  public CompiledLoops() {
    Arrays.setAll(plainPopulations, i -> plainPopulations[i] / 2);
    populations = Nd.array(plainPopulations);
  }

  @Benchmark
  public NdArray logistic() {
    return Loops.repeat(STEPS, populations, (_, x) -> x.mul(3.7).mul(Nd.subtract(1, x))).eval();
  }

  @Benchmark
  public double[] logisticInPlainJava() {
    double[] x = plainPopulations.clone();
    for (int step = 0; step < STEPS; step++) {
      for (int i = 0; i < x.length; i++) {
        x[i] = x[i] * 3.7 * (1 - x[i]);
      }
    }
    return x;
  }

  @Benchmark
  public NdArray lorenz() {
    return Loops.repeat(LORENZ_STEPS, Nd.ones(3), (_, s) -> s.add(lorenzSlope(s).mul(1e-3))).eval();
  }

  @Benchmark
  public double[] lorenzInPlainJava() {
    double x = 1;
    double y = 1;
    double z = 1;
    for (int step = 0; step < LORENZ_STEPS; step++) {
      double dx = (y - x) * 10;
      double dy = x * (28 - z) - y;
      double dz = x * y - z * (8.0 / 3);
      x += dx * 1e-3;
      y += dy * 1e-3;
      z += dz * 1e-3;
    }
    return new double[] {x, y, z};
  }

  @Benchmark
  public NdArray heat() {
    return Loops.repeat(STEPS, grid, (_, u) -> relaxed(u)).eval();
  }

  @Benchmark
  public double[] heatInPlainJava() {
    double[] u = plainGrid.clone();
    double[] next = plainGrid.clone();
    for (int step = 0; step < STEPS; step++) {
      for (int row = SIDE; row < u.length - SIDE; row += SIDE) {
        for (int at = row + 1; at < row + SIDE - 1; at++) {
          next[at] = (u[at - SIDE] + u[at + SIDE] + u[at - 1] + u[at + 1]) * 0.25;
        }
      }
      double[] old = u;
      u = next;
      next = old;
    }
    return u;
  }

  @Benchmark
  public NdArray damping() {
    return damping.call(angles, 0.01);
  }

  @Benchmark
  public NdArray dampingGradient() {
    return dampingSlope.call(angles, 0.01);
  }

  private static NdArray lorenzSlope(NdArray state) {
    NdArray x = state.get(0);
    NdArray y = state.get(1);
    NdArray z = state.get(2);
    return Nd.stack(
        y.sub(x).mul(10), x.mul(Nd.subtract(28, z)).sub(y), x.mul(y).sub(z.mul(8.0 / 3)));
  }

  private static NdArray relaxed(NdArray u) {
    NdArray around =
        u.slice(":-2, 1:-1")
            .add(u.slice("2:, 1:-1"))
            .add(u.slice("1:-1, :-2"))
            .add(u.slice("1:-1, 2:"));
    u.slice("1:-1, 1:-1").assign(around.mul(0.25));
    return u;
  }
}
