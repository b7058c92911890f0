package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.List;
import org.junit.jupiter.api.Test;

class StopGradientTest {
  private static final NdArray X = Nd.array(new double[] {1.5, -2, 3});

  @Test
  void itHoldsAFactorConstantInEveryOrder() {
    Program cube = Program.of(x -> x.square().mul(Nd.stopGradient(x)).sum());
    assertThat(cube.call(X).toDouble()).isEqualTo(22.375);
    assertThat(cube.grad(0).call(X).toDoubleArray()).containsExactly(4.5, 8, 18);
    assertThat(cube.grad(0).jacobian(0).call(X).diagonal().toDoubleArray())
        .containsExactly(3, -4, 6);
  }

  @Test
  void itLastsThroughBatchesLoopsAndLambdas() {
    Program rows = Program.of(x -> x.mul(x.stopGradient())).vmap(0);
    Ufunc lambda = Ufunc.of((Double x) -> x * Scalars.stopGradient(x));
    List<Program> programs =
        List.of(
            Program.of(x -> rows.call(x).sum()),
            Program.of(x -> lambda.apply(x).sum()),
            Program.of(
                x -> Loops.repeat(1, x, (_, state) -> state.mul(state.stopGradient())).sum()));
    for (Program program : programs) {
      assertThat(program.grad(0).call(X).toDoubleArray()).containsExactly(1.5, -2, 3);
    }
  }

  @Test
  void itTakesAnyDtype() {
    for (DType dtype : List.of(DType.BOOL, DType.INT8, DType.FLOAT16, DType.COMPLEX64)) {
      NdArray given = X.astype(dtype);
      NdArray traced = Program.of(x -> x.stopGradient()).call(given);
      assertThat(traced.dtype()).isEqualTo(dtype);
      assertThat(Nd.arrayEqual(traced, given) && Nd.arrayEqual(given.stopGradient(), given))
          .isTrue();
    }
  }

  @Test
  void itStopsFloatsThatTravelAsBitsOrInWideStructs() {
    DType alike = StructType.builder().field("all", DType.FLOAT64, 300).build();
    DType mixed =
        StructType.builder().field("most", DType.FLOAT64, 299).field("last", DType.INT64).build();
    for (DType dtype : List.of(DType.INT64, alike, mixed)) {
      Program program =
          Program.of(x -> x.view(dtype).stopGradient().view(DType.FLOAT64).mul(x).sum());
      assertThat(program.grad(0).call(Nd.ones(600)).toDoubleArray()).containsOnly(1);
    }
  }

  @Test
  void aProductReadsTheOriginal() {
    for (DType dtype : List.of(DType.FLOAT64, DType.COMPLEX128)) {
      NdArray a = RandomKey.of(1).random(301, 300).astype(dtype).eval();
      Program plain = Program.of(x -> x.slice("1:").transpose().matmul(x.slice(":-1")));
      Program stopped =
          Program.of(
              x ->
                  x.slice("1:")
                      .stopGradient()
                      .transpose()
                      .matmul(x.stopGradient().stopGradient().slice(":-1")));
      assertThat(stopped.explain(a).kernelCount()).isEqualTo(plain.explain(a).kernelCount());
      assertThat(Nd.arrayEqual(stopped.call(a), plain.call(a))).isTrue();
    }
  }

  @Test
  void aStridedViewIsStillCopied() {
    NdArray a = RandomKey.of(1).random(300, 300).eval();
    NdArray product = Program.of(x -> x.transpose().stopGradient().matmul(x)).call(a);
    assertThat(Nd.allclose(product, a.transpose().matmul(a))).isTrue();
  }
}
