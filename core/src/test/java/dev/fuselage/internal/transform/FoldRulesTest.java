package dev.fuselage.internal.transform;

import static dev.fuselage.Nd.array;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.Ufunc;
import dev.fuselage.Vec;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** The derivatives of reductions, scans and scatters. */
class FoldRulesTest {
  private static final double NAN = Double.NaN;
  private static final NdArray PLACES = array(new long[] {2, 0, 2, 3, 2, 0});

  record Affine(double scale, double shift) {}

  record Totals(double sum, int count, float largest) {}

  @Test
  void builtInOperatorsAlongAnyAxes() {
    NdArray x = noise(1, 2, 3, 4);
    for (Ufunc ufunc : List.of(Ufunc.ADD, Ufunc.MULTIPLY, Ufunc.FMIN, Ufunc.LOGADDEXP)) {
      checkTwice(
          a ->
              List.of(
                  ufunc.reduce(a, 1),
                  ufunc.reduce(a.transpose(), Axes.of(0, 2)),
                  ufunc.accumulate(a, 1)),
          x);
    }
  }

  @Test
  void linesOfOneTermOrNone() {
    for (Ufunc ufunc : List.of(Ufunc.ADD, Ufunc.MULTIPLY, Ufunc.HYPOT, Ufunc.LOGADDEXP)) {
      Differences.check(
          a -> {
            NdArray x = a.getFirst();
            return List.of(
                ufunc.reduce(x, 1),
                ufunc.accumulate(x, 1),
                ufunc.reduce(x.sum()),
                ufunc.reduce(x.slice(":0"), 0).maximum(-1),
                ufunc.accumulate(x.slice(":0"), 0));
          },
          List.of(array(new double[][] {{-3}, {2}})));
    }
  }

  @Test
  void productsAreRightAtZeros() {
    NdArray x = array(new double[][] {{2, 0, 3, 5}, {0, 4, 0, -1}, {0, 0, 0, 2}});
    checkTwice(a -> List.of(a.prod(1), a.cumprod(1), a.cumprod(0)), x);
    Differences.check(
        Differences.gradientOf(Differences.gradientOf(a -> List.of(a.getFirst().cumprod(1)))),
        List.of(x));
    checkTwice(a -> List.of(a.prod(1), a.cumprod(1)), x.add(Nd.flip(x).mul(new Complex(0, 1))));
  }

  @Test
  void tiesShareEqually() {
    assertGradient(a -> a.max(), of(3, 1, 3, 3, 3), 0.25, 0, 0.25, 0.25, 0.25);
    assertGradient(a -> Nd.nanmin(a), of(1, NAN, 1, 2), 0.5, 0, 0.5, 0);
    assertGradient(a -> a.astype(DType.FLOAT16).min(), of(1, 2, 1), 0.5, 0, 0.5);
    assertGradient(a -> a.max(), of(1, NAN), NAN, NAN);
    assertGradient(a -> Ufunc.MAXIMUM.accumulate(a, 0), of(1, 1, 0, 2), 2, 1, 0, 1);
    assertGradient(a -> Nd.median(a), of(1, 2, 2, 3), 0, 0.5, 0.5, 0);
    assertGradient(
        a -> vec(a).reduceLazily(0.0, Math::max).toNdArray(),
        of(2, 2, 2, 2),
        0.25,
        0.25,
        0.25,
        0.25);
    assertGradient(
        a -> {
          NdArray target = a.slice(":2").copy();
          Ufunc.FMAX.at(target, new long[] {0, 0, 0}, a.slice("2:"));
          return target;
        },
        of(5, NAN, 5, NAN, 4),
        0.5,
        1,
        0.5,
        0,
        0);
  }

  @Test
  void whatIsLeftOutAddsNoNaN() {
    assertGradient(a -> a.sqrt().max(), of(0, 4), 0, 0.25);
    assertGradient(a -> Nd.nanmax(a.sqrt()), of(-1, 4), 0, 0.25);
    assertGradient(a -> a.cumprod().slice(":2"), of(2, 3, NAN), 4, 2, 0);
    assertGradient(a -> a.reshape(2, 2).prod(1).get(0), of(2, 3, NAN, 1), 3, 2, 0, 0);
    assertGradient(a -> a.reshape(2, 2).max(1).get(0), of(2, 3, NAN, 1), 0, 1, 0, 0);
    Ufunc latest = Ufunc.of((Double a, Double b) -> b > 1 ? b : a + b);
    assertGradient(a -> latest.reduce(a.sqrt()), of(0, 4, 0.25), 0, 0.25, 1);
    assertGradient(
        a -> {
          NdArray roots = a.sqrt();
          roots.set(new long[] {0, 0}, roots.slice("1:"));
          return roots.get(0);
        },
        of(0, 0, 4),
        0,
        0,
        0.25);
  }

  @Test
  void meansOfNarrowFloats() {
    for (DType dtype : List.of(DType.FLOAT16, DType.FLOAT32)) {
      assertGradient(a -> a.astype(dtype).mean(), of(1, 2, 3, 4), 0.25, 0.25, 0.25, 0.25);
      assertGradient(a -> a.astype(dtype).cumprod(), of(1, 2, 3), 9, 4, 2);
      assertGradient(a -> a.astype(dtype).prod(), of(1, 2, 3), 6, 3, 2);
    }
  }

  @Test
  void lambdasWithCapturedScalarsAndTables() {
    checkTwice(
        a -> {
          NdArray rate = a.sum().mul(0.1);
          NdArray table = a.ravel().slice("::-2");
          Ufunc step =
              Ufunc.of(
                  (Double state, Double term) ->
                      Math.sin(state) * rate.toDouble()
                          + term * table.at(term > 0 ? 1 : 2).getDouble());
          return List.of(step.reduce(a, 1), step.accumulate(noise(5, 4), 0));
        },
        noise(2, 2, 4));
  }

  @Test
  void records() {
    checkTwice(
        a -> {
          NdArray composed =
              vec(a)
                  .map(v -> new Affine(v, v * v))
                  .scan((p, q) -> new Affine(p.scale * q.scale, p.shift * q.scale + q.shift))
                  .toNdArray();
          return List.of(composed.field("scale"), composed.field("shift"));
        },
        noise(3, 7));
    assertGradient(
        a -> {
          NdArray totals =
              vec(a)
                  .map(v -> new Totals(v, 1, (float) (double) v))
                  .reduceLazily(
                      new Totals(0, 0, 0),
                      (p, q) ->
                          new Totals(
                              p.sum + q.sum, p.count + q.count, Math.max(p.largest, q.largest)))
                  .toNdArray();
          return totals.field("sum").div(totals.field("count")).add(totals.field("largest"));
        },
        of(1, 3),
        0.5,
        1.5);
  }

  /** Long enough for the scans to be planned, and cut into blocks. */
  @Test
  void longScans() {
    NdArray x = noise(4, 70_000).mul(0.01);
    Differences.check(a -> a.add(1).cumprod().mean().add(Ufunc.LOGADDEXP.reduce(a)), x);
    Differences.check(a -> Ufunc.MAXIMUM.accumulate(a.mul(100).cumsum(), 0).mean(), x);
  }

  @Test
  void scattersByAnyOperator() {
    Ufunc blend = Ufunc.of((Double a, Double b) -> a * Math.cos(b) + b);
    NdArray x = Nd.concatenate(noise(6, 9), Nd.zeros(2));
    for (Ufunc ufunc : List.of(Ufunc.ADD, Ufunc.MULTIPLY, Ufunc.MINIMUM, blend)) {
      checkTwice(a -> List.of(updated(ufunc, a.slice(":5").copy(), a.slice("5:"))), x);
    }
    checkTwice(
        a -> List.of(updated(Ufunc.MULTIPLY, a.slice(":5").copy(), a.slice("5:"))),
        x.mul(new Complex(1, 2)));
  }

  @Test
  void anUpdateThatCastsIsTracedWithTheSameBits() {
    UnaryOperator<NdArray> mixed =
        a -> updated(Ufunc.ADD, a.slice(":5").astype(DType.FLOAT32), a.slice("5:"));
    NdArray x = noise(7, 11);
    assertThat(Program.of(mixed::apply).call(x).toFloatArray())
        .containsExactly(mixed.apply(x).toFloatArray());
    assertGradient(mixed, x, Nd.ones(11).toDoubleArray());
  }

  private static NdArray updated(Ufunc ufunc, NdArray target, NdArray values) {
    ufunc.at(target, PLACES, values);
    return target;
  }

  private static void checkTwice(Function<NdArray, List<NdArray>> function, NdArray at) {
    UnaryOperator<List<NdArray>> ofList = a -> function.apply(a.getFirst());
    Differences.check(ofList, List.of(at));
    Differences.check(Differences.gradientOf(ofList), List.of(at));
  }

  /** Of the sum of the results, in reverse mode; forward mode must agree along one direction. */
  private static void assertGradient(UnaryOperator<NdArray> function, NdArray at, double... want) {
    UnaryOperator<List<NdArray>> total =
        a -> List.of(function.apply(a.getFirst()).astype(DType.FLOAT64).sum());
    NdArray gradient =
        Derivatives.vjp(total, List.of(at), _ -> List.of(Nd.ones()), Masking.NONE)
            .derivatives()
            .getFirst();
    assertThat(gradient.add(0.0).toDoubleArray()).containsExactly(want);
    NdArray direction = Nd.arange(at.size()).add(1.0);
    NdArray slope =
        Derivatives.jvp(total, List.of(at), List.of(direction), Masking.NONE)
            .derivatives()
            .getFirst();
    assertThat(slope.toDoubleArray()).containsExactly(gradient.dot(direction).toDouble());
  }

  private static NdArray of(double... values) {
    return array(values);
  }

  private static Vec<Double> vec(NdArray vector) {
    return vector.asVec(Double.class);
  }

  private static NdArray noise(long seed, long... shape) {
    return RandomKey.of(seed).uniform(-1, 1, shape).eval();
  }
}
