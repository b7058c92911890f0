package dev.fuselage.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.Ufunc;
import dev.fuselage.Vec;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Lambdas, differentiated in the traced arrays that they capture and index. */
class CapturedTablesTest {
  private static final NdArray X = RandomKey.of(1).normal(0, 1, 12).eval();
  private static final NdArray W = RandomKey.of(2).normal(0, 1, 6).eval();

  record Point(float mass, double place) {}

  @Test
  void scalarsThatAllElementsRead() {
    BiFunction<NdArray, NdArray, NdArray> growth =
        (x, w) -> {
          NdArray rate = w.sum().div(50);
          return Ufunc.of(
                  (Double start) -> {
                    double value = start * w.at(0).getDouble();
                    double floor = w.at(-1).getDouble();
                    for (int year = 0; year < 5 + start; year++) {
                      value += value * value * floor / 50;
                    }
                    return value * Math.exp(rate.toDouble());
                  })
              .apply(x);
        };
    int shared = Threshold.SUMMED_LOADS.intValue();
    for (int size : new int[] {0, shared - 1, shared}) {
      Checks.twice(growth, RandomKey.of(size).uniform(-1, 1, size).eval(), W);
    }
  }

  @Test
  void elementsThatEveryPassReadsAreLoadedOnlyWhereReached() {
    BiFunction<NdArray, NdArray, NdArray> model =
        (x, w) ->
            Vec.tabulate(
                    x.size(),
                    i -> {
                      double value = x.at(i).getDouble();
                      for (int year = 0; year < i % 4; year++) {
                        for (int month = 0; month < i % 3; month++) {
                          value = Math.sin(value * w.at(1).getDouble());
                        }
                        if (i < w.size() && year > 0) {
                          value *= w.at(i).getDouble();
                        }
                      }
                      return value;
                    })
                .toNdArray();
    Checks.twice(model, X, W);
    Program gradient = Program.of(w -> model.apply(Nd.ones(1000), w).sum()).grad();
    assertThatThrownBy(() -> gradient.call(Nd.ones(1)))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void interpolationTable() {
    Checks.twice(
        (x, w) ->
            Ufunc.of(
                    (Double at) -> {
                      int cell = (int) Math.floor(2 * at + 2);
                      if (cell < 0 || cell + 1 >= w.size()) {
                        return w.at(0).getDouble() * at;
                      }
                      double part = 2 * at + 2 - cell;
                      return w.at(cell).getDouble() * (1 - part)
                          + w.at(cell + 1).getDouble() * part;
                    })
                .apply(x),
        X,
        W);
  }

  @Test
  void convolutionOfViews() {
    List<UnaryOperator<NdArray>> views =
        List.of(
            x -> x,
            x -> x.slice("::-2"),
            x -> x.get(3).broadcastTo(7),
            x -> x.add(x.square().mul(new Complex(0, 1))).imag());
    for (UnaryOperator<NdArray> view : views) {
      Checks.twice((x, w) -> convolved(view.apply(x), w.slice("1:4")).sin(), X, W);
    }
  }

  @Test
  void hornersRule() {
    Checks.twice((x, w) -> horner(w).apply(x.div(2)), X, W);
    Checks.twice((x, w) -> horner(w).apply(x.tanh()), X, RandomKey.of(3).normal(0, 0.1, 70).eval());
  }

  @Test
  void nestedLoopsOverMatricesAndWindows() {
    Checks.twice((x, w) -> energies(x.reshape(4, 3), w.slice(":4").exp()), X, W);
    Checks.twice((x, w) -> energies(Nd.slidingWindowView(x.slice("::2"), 3), w), X, W);
  }

  @Test
  void tablesOfRecordsAndOfNarrowFloats() {
    UnaryOperator<NdArray> moments =
        x -> {
          Vec<Point> points = x.asVec(Double.class).map(at -> new Point((float) (2 * at), at));
          return Vec.tabulate(
                  2,
                  first -> {
                    double total = 0;
                    for (long i = first; i < points.size(); i++) {
                      total += points.get(i).mass() * points.get(i).place();
                    }
                    return total;
                  })
              .toNdArray();
        };
    NdArray at = Nd.array(new double[] {1, 2, 3});
    assertThat(Checks.gradientOfSum(moments, at).toDoubleArray()).containsExactly(4, 16, 24);
    for (DType dtype : List.of(DType.FLOAT16, DType.FLOAT32)) {
      NdArray gradient = Checks.gradientOfSum(w -> horner(w).apply(at), at.astype(dtype));
      assertThat(gradient.dtype()).isEqualTo(dtype);
      assertThat(gradient.toDoubleArray()).containsExactly(14, 6, 3);
    }
  }

  @Test
  void eachExampleHasAGradientOfItsOwn() {
    Program loss =
        Program.of((w, x) -> horner(w).apply(convolved(x, w.slice(":2"))).square().sum());
    NdArray rows = X.reshape(3, 4).div(2);
    NdArray all = loss.grad(0).vmap(1).call(W, rows);
    for (int row = 0; row < 3; row++) {
      assertThat(all.get(row).toDoubleArray())
          .containsExactly(loss.grad(0).call(W, rows.get(row)).toDoubleArray(), within(1e-9));
    }
  }

  @Test
  void aGradientChecksItsIndices() {
    assertThatThrownBy(() -> Checks.gradientOfSum(w -> convolved(W, w, 9), W).eval())
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void manyElementsAddUpInChunksThatNoThreadCountChanges() {
    NdArray signal = RandomKey.of(4).normal(0, 1, 50_000).eval();
    UnaryOperator<NdArray> filter = w -> convolved(signal, w);
    assertThat(Checks.gradientOfSum(filter, W).explain().toString()).contains("private copies");
    double[] alone =
        Device.cpu().withThreads(1).call(() -> Checks.gradientOfSum(filter, W).toDoubleArray());
    double[] shared =
        Device.cpu().withThreads(3).call(() -> Checks.gradientOfSum(filter, W).toDoubleArray());
    NdArray expected = Nd.slidingWindowView(signal, W.size()).sum(0);
    assertThat(shared)
        .containsExactly(alone)
        .containsExactly(expected.toDoubleArray(), within(1e-9));
  }

  private static NdArray convolved(NdArray signal, NdArray taps) {
    return convolved(signal, taps, signal.size() - taps.size() + 1);
  }

  private static NdArray convolved(NdArray signal, NdArray taps, long length) {
    return Vec.tabulate(
            length,
            i -> {
              double total = 0;
              for (int k = 0; k < taps.size(); k++) {
                total += signal.at(i + k).getDouble() * taps.at(k).getDouble();
              }
              return total;
            })
        .toNdArray();
  }

  private static Ufunc horner(NdArray coefficients) {
    return Ufunc.of(
        (Double x) -> {
          double value = 0;
          for (int k = 0; k < coefficients.size(); k++) {
            value = value * x + coefficients.at(k).getDouble();
          }
          return value;
        });
  }

  /** A body's distance from itself is zero, where a root has no slope. */
  private static NdArray energies(NdArray places, NdArray masses) {
    return Vec.tabulate(
            places.shape(0),
            body -> {
              double total = 0;
              for (int other = 0; other < places.shape(0); other++) {
                double squares = 0;
                for (int axis = 0; axis < places.shape(1); axis++) {
                  double gap =
                      places.at(body, axis).getDouble() - places.at(other, axis).getDouble();
                  squares += gap * gap;
                }
                if (other != body) {
                  total += masses.at(other).getDouble() / Math.sqrt(squares);
                }
              }
              return total * masses.at(body).getDouble();
            })
        .toNdArray();
  }
}
