package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.transform.Differences;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramDerivativesTest {
  private static final double NAN = Double.NaN;
  private static final Program LOSS = Program.of((w, x, y) -> x.matmul(w).sub(y).square().sum());
  private static final double[] WEIGHTS = {1, 0};
  private static final double[][] ROWS = {{1, 2}, {3, 4}};
  private static final double[] WANTED = {1, 1};

  @Test
  void gradientsComeInTheOrderAskedForAndBeforeFurtherResults() {
    Program program =
        Program.ofMany(in -> List.of(in.array(0).mul(in.array(1).square()), in.array(1).less(0)));
    assertThat(numbers(program.grad(1, 0).callAll(2.0, 3.0))).containsExactly(12, 9, 0);
    assertThat(numbers(program.valueAndGrad().callAll(2.0, -3.0))).containsExactly(18, 9, 1);
    assertThat(numbers(program.jacobian(1).callAll(2.0, 3.0))).containsExactly(12, 0);
    assertThat(numbers(program.jvp(1).callAll(2.0, 3.0, 0.5))).containsExactly(18, 0, 6, 0);
    assertThat(numbers(program.vjp(0, 1).callAll(2.0, 3.0, 2))).containsExactly(18, 0, 18, 24);
  }

  @Test
  void transformationsCompose() {
    assertThat(LOSS.grad(0).jacobian(0).call(WEIGHTS, ROWS, WANTED).toDoubleArray())
        .containsExactly(20, 28, 28, 40);
    assertThat(LOSS.grad(0).vmap(1, 2).call(WEIGHTS, ROWS, WANTED).toDoubleArray())
        .containsExactly(0, 0, 12, 16);
    assertThat(LOSS.grad(0).jvp(0).callAll(WEIGHTS, ROWS, WANTED, WANTED).getLast().toDoubleArray())
        .containsExactly(48, 68);
  }

  @Test
  void aHessianIsRightWhereTheResidualIsZero() {
    Program masked = Program.of(x -> Nd.where(x.greater(0), x.log(), 0).square().sum());
    assertThat(masked.grad().jacobian().call(new double[] {1, -1}).abs().toDoubleArray())
        .containsExactly(2, 0, 0, 0);
  }

  @Test
  void anInnerDerivativeTreatsAnOuterArgumentAsAConstant() {
    Program outer = Program.of(x -> x.mul(Program.of(y -> x.mul(y).add(y)).grad().call(x)));
    assertThat(outer.grad().call(3.0).toDouble()).isEqualTo(7);
  }

  @Test
  void bothModesOfAJacobianPutTheResultsAxesFirst() {
    NdArray tall = Nd.arange(0.0, 6.0, 1.0).reshape(3, 2);
    for (NdArray matrix : List.of(tall, tall.transpose())) {
      NdArray jacobian =
          Program.of(x -> matrix.matmul(x)).jacobian().call(Nd.ones(matrix.shape(1)));
      assertThat(Nd.arrayEqual(jacobian, matrix)).isTrue();
    }
    assertThat(Program.of(x -> x).jacobian().call(Nd.ones(0, 2)).shape())
        .containsExactly(0, 2, 0, 2);
  }

  /** A large matrix times a vector is written as a sum of products. */
  @ParameterizedTest
  @ValueSource(ints = {64, 600})
  void examplesThatBranchStillShareOneMatrixProduct(int side) {
    NdArray rows = RandomKey.of(1).standardNormal(side, side).eval();
    rows.at(3, 5).set(NAN);
    Program gradients =
        Program.of((w, isKept) -> Nd.where(isKept, rows.matmul(w), 0).sum()).grad().vmap(1);
    NdArray masks = Nd.eye(DType.BOOL, 64, side, 0);
    assertThat(gradients.call(Nd.ones(side), masks).toDoubleArray())
        .isEqualTo(rows.slice(":64").toDoubleArray());
    assertThat(gradients.explain(Nd.ones(side), masks).toString())
        .contains("blocked matrix product");
  }

  @Test
  void zerosThatExamplesShareHideTheirMissingData() {
    NdArray isKept = RandomKey.of(1).random(40, 50).less(0.5).eval();
    NdArray points = RandomKey.of(2).random(16, 50).eval();
    points.at(1, 4).set(NAN);
    Program slope =
        Program.of((w, x) -> Nd.where(isKept, w.slice(":, None").mul(x), 0).sum()).grad();
    NdArray wanted = Nd.where(isKept, points.slice(":, None"), 0).sum(2);
    assertThat(slope.vmap(1).call(Nd.ones(40), points).toDoubleArray())
        .usingComparatorWithPrecision(1e-12)
        .containsExactly(wanted.toDoubleArray());
  }

  @Test
  void aJacobianTakesForwardModeWhereReverseIsRefused() {
    Program doubling =
        Program.of(x -> Loops.repeatWhile(x, now -> now.sum().less(10), now -> now.mul(2)));
    assertThat(doubling.jacobian().call(new double[] {1, 2}).toDoubleArray())
        .containsExactly(4, 0, 0, 4);
  }

  @Test
  void aGradientHasItsArgumentsDtypeWhateverItsStrides() {
    NdArray x = Nd.arange(6).astype(DType.FLOAT32).reshape(2, 3).transpose().slice("::-1");
    NdArray gradient = Program.of(a -> a.astype(DType.FLOAT64).square().sum()).grad().call(x);
    assertThat(gradient.dtype()).isEqualTo(DType.FLOAT32);
    assertThat(Nd.arrayEqual(gradient, x.mul(2))).isTrue();
    for (int size : new int[] {1, 7}) {
      assertThat(Program.of(a -> Nd.ones(size).mul(a.sum())).jacobian().call(x).dtype())
          .isEqualTo(DType.FLOAT32);
    }
    assertThat(Program.of(a -> a.take(new int[] {1, 1}).sum()).grad().call(x).toDoubleArray())
        .containsExactly(0, 2, 0, 0, 0, 0);
  }

  @Test
  void aComplexGradientIsConjugated() {
    Program squaredSize = Program.of(z -> z.real().square().add(z.imag().square()));
    assertThat(squaredSize.grad().call(new Complex(3, 4)).item()).isEqualTo(new Complex(6, -8));
    assertThat(Program.of(NdArray::square).vjp().callAll(new Complex(3, 4), 1).getLast().item())
        .isEqualTo(new Complex(6, 8));
  }

  @Test
  void onlyASelectionHidesAnInfiniteSlope() {
    assertThat(gradient(x -> Nd.where(x.greater(0), x.sqrt(), x), -1, 0, 4))
        .containsExactly(1, 1, 0.25);
    assertThat(gradient(x -> x.sqrt().slice("1:"), 0, 4)).containsExactly(0, 0.25);
    assertThat(gradient(x -> x.sqrt().square(), 0)[0]).isNaN();
  }

  @Test
  void aMaskedRowOfMissingDataAddsNoNaN() {
    NdArray rows = Nd.array(new double[][] {{1, 2}, {NAN, 4}});
    NdArray isKnown = Nd.array(new boolean[][] {{true}, {false}});
    assertThat(gradient(w -> Nd.where(isKnown, rows.matmul(w.reshape(2, 2)), 0), 1, 1, 1, 1))
        .containsExactly(1, 1, 2, 2);
  }

  @Test
  void lazyResultsAreArraysOfTheirOwn() {
    NdArray x = Nd.array(new double[] {1, 2});
    List<NdArray> results =
        Program.ofMany(in -> List.of(in.array(0).exp().sum(), in.array(0), in.array(0)))
            .valueAndGrad()
            .callLazily(x);
    x.assign(9);
    results.get(2).assign(7);
    results.get(0).assign(0);
    assertThat(results.get(1).toDoubleArray())
        .containsExactly(Nd.exp(new double[] {1, 2}).toDoubleArray());
    assertThat(results.get(3).toDoubleArray()).containsExactly(1, 2);
    assertThat(x.toDoubleArray()).containsExactly(9, 9);
  }

  @Test
  void aNestedCallGivesArraysOfTheirOwn() {
    NdArray captured = Nd.ones(2);
    Program inner =
        Program.ofMany(
            in -> {
              NdArray made = in.array(0).add(1);
              return List.of(in.array(0), captured, made, made.slice("::-1"));
            });
    Program outer =
        Program.of(
            x -> {
              NdArray doubled = x.mul(2);
              List<NdArray> results = inner.callAll(doubled);
              results.subList(0, 3).forEach(result -> result.assign(0));
              return doubled.add(captured).add(results.get(3));
            });
    assertThat(outer.call(new double[] {1, 2}).toDoubleArray()).containsExactly(8, 8);
  }

  @Test
  void aNestedCallMayWriteToWhatItsCallerMade() {
    Program doubling =
        Program.of(
            x -> {
              x.mulAssign(2);
              return x.sum();
            });
    Program outer =
        Program.of(
            x -> {
              NdArray squares = x.square();
              return doubling.call(squares).add(squares.sum());
            });
    assertThat(outer.call(new double[] {1, 2}).toDouble()).isEqualTo(20);
    assertThat(outer.grad().call(new double[] {1, 2}).toDoubleArray()).containsExactly(8, 16);
  }

  @Test
  void aNestedCallTakesASelectionOfUnknownLength() {
    Program total = Program.of(x -> x.square().sum());
    Program outer = Program.of(x -> total.call(x.get(x.greater(1))));
    assertThat(outer.grad().call(new double[] {1, 2}).toDoubleArray()).containsExactly(0, 4);
  }

  @Test
  void aLazyCallCannotWriteToItsArguments() {
    Program writer =
        Program.of(
            (x, y) -> {
              y.addAssign(1);
              return x.mul(y).sum();
            });
    assertThatThrownBy(() -> writer.grad().callLazily(Nd.ones(2), Nd.ones(2)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("read-only");
  }

  @Test
  void anElementWiseGradientIsOneKernel() {
    Program energy = Program.of(x -> x.sin().mul(x).exp().sum());
    assertThat(energy.grad().explain(Nd.ones(100_000)).kernelCount()).isEqualTo(1);
  }

  @Test
  void theGradientOfLongWindowsStoresNoWindows() {
    NdArray taps = Nd.ones(100).cumsum(0).eval();
    Program filter = Program.of(x -> Nd.slidingWindowView(x, 100).mul(taps).sum(1).sin().sum());
    assertThat(filter.grad().explain(Nd.ones(100_000)).bytesStored()).isLessThan(5 * 800_000);
  }

  @Test
  void rowByRowWritesCopyNoWholeArraysInAnyMode() {
    UnaryOperator<NdArray> history =
        x -> {
          NdArray rows = Nd.zeros(40, x.size());
          for (int i = 0; i < 40; i++) {
            rows.get(i).addAssign(rows.get(i - 1).sin().add(x));
          }
          return rows.square().sum();
        };
    Differences.check(history, Nd.linspace(0, 1, 3));
    NdArray x = Nd.ones(2000);
    Program gradient = Program.of(history::apply).grad();
    long whole = 40 * 2000 * Double.BYTES;
    assertThat(gradient.explain(x).bytesStored()).isLessThan(10 * whole);
    assertThat(gradient.jvp().explain(x, x).bytesStored()).isLessThan(20 * whole);
    assertThat(gradient.vjp().explain(x, x).bytesStored()).isLessThan(20 * whole);
  }

  @Test
  void aStandInThatOutlivesItsFunctionIsRefused() {
    NdArray[] kept = new NdArray[1];
    Program writes =
        Program.of(
            x -> {
              kept[0] = x;
              return x.square();
            });
    assertThatThrownBy(() -> Program.of(x -> writes.grad().call(x).add(kept[0])).call(1.0))
        .hasMessageContaining("arguments of another traced function");
  }

  @Test
  void aWriteToAnArrayFromOutsideIsRefusedAndChangesNothing() {
    NdArray outside = Nd.ones(2);
    List<Consumer<NdArray>> writes =
        List.of(
            outside::addAssign,
            x -> outside.set(x.greater(0), 5),
            x -> outside.put(new int[] {1}, x),
            x -> outside.put(x.argmax().reshape(1), 5));
    for (Consumer<NdArray> write : writes) {
      Program program = Program.of(x -> written(x, write).sum());
      assertThatThrownBy(() -> program.grad().call(WEIGHTS)).hasMessageContaining("made outside");
      assertThatThrownBy(() -> program.vmap().call((Object) ROWS)).hasMessageContaining("outside");
    }
    assertThat(outside.toDoubleArray()).containsExactly(1, 1);
  }

  @Test
  void floatsThatAreWrittenAsIntegersAreRefused() {
    Consumer<NdArray> copyBits =
        x -> x.view(DType.INT64).slice(":1").assign(x.view(DType.INT64).slice("1:"));
    assertThatThrownBy(() -> gradient(x -> written(x.copy(), copyBits), 1, 2))
        .isInstanceOf(NotDifferentiableException.class);
    assertThat(gradient(x -> written(x.stopGradient(), copyBits).mul(x), 1, 2))
        .containsExactly(2, 2);
  }

  @Test
  void aJacobianRefusesPlainJavaAsTheOthersDo() {
    Ufunc strict = Ufunc.of((Double x) -> StrictMath.exp(x));
    assertThatThrownBy(() -> Program.of(x -> strict.apply(x)).jacobian().call(WEIGHTS))
        .isInstanceOf(NotDifferentiableException.class);
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> LOSS.grad(3)).hasMessageContaining("no argument 3");
    assertThatThrownBy(() -> LOSS.grad(1, 1)).hasMessageContaining("named twice");
    assertThatThrownBy(() -> LOSS.grad().call(new int[] {1, 0}, ROWS, WANTED))
        .isInstanceOf(DTypeException.class)
        .hasMessageContaining("argument 0, which is int32");
    assertThatThrownBy(() -> Program.of(x -> x).grad().call(WANTED))
        .isInstanceOf(DTypeException.class)
        .hasMessageContaining("float64 of shape (2,)");
    assertThatThrownBy(() -> LOSS.jvp().callAll(WEIGHTS, ROWS, WANTED, ROWS))
        .hasMessageContaining("tangent 0 is float64 of shape (2, 2)");
    assertThatThrownBy(() -> LOSS.vjp().callAll(WEIGHTS, ROWS, WANTED))
        .hasMessageContaining("and then weights");
    assertThatThrownBy(() -> Program.ofMany(in -> List.of()).grad().call(RandomKey.of(1)))
        .hasMessageContaining("argument 0 is a key");
  }

  private static NdArray written(NdArray array, Consumer<NdArray> write) {
    write.accept(array);
    return array;
  }

  private static double[] gradient(UnaryOperator<NdArray> function, double... at) {
    return Program.of(x -> function.apply(x).sum()).grad().call(at).toDoubleArray();
  }

  private static double[] numbers(List<NdArray> results) {
    return results.stream()
        .mapToDouble(result -> result.astype(DType.FLOAT64).toDouble())
        .toArray();
  }
}
