package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.internal.cpu.jit.Stage;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How many passes an expression takes, and what it stores. */
class FusionTest {
  private static final int N = 1024;

  private final NdArray matrix = RandomKey.of(1).random(N, N).eval();
  private final NdArray vector = RandomKey.of(2).random(N).eval();

  private static void plans(int kernels, long bytesStored, NdArray... results) {
    Plan plan = Nd.explain(results);
    assertThat(List.of((long) plan.kernelCount(), plan.bytesStored()))
        .as("%s", plan)
        .containsExactly((long) kernels, bytesStored);
  }

  @Test
  void viewsAndBroadcastsFuseIntoAReduction() {
    plans(1, 8 * N, matrix.transpose().mul(vector).add(matrix.slice("::-1")).exp().sum(1));
  }

  @Test
  void generatedArraysAreNotStored() {
    plans(
        1,
        8,
        Nd.linspace(0, 1, 1L << 40)
            .mul(Nd.arange(1L << 40))
            .add(RandomKey.of(1).random(1L << 40))
            .max());
  }

  @Test
  void siblingsShareOnePass() {
    plans(1, 16 + 8 * N * N, matrix.min(), matrix.argmax(), matrix.square());
  }

  @Test
  void costlyWorkUnderABroadcastIsStoredOnce() {
    plans(2, 8 * N + 8, Device.cpu().alwaysLazy().call(() -> matrix.mul(vector.exp()).sum()));
  }

  @Test
  void aSoftmaxStoresOnlyItsResult() {
    NdArray exponentials = matrix.sub(matrix.max(Axes.of(1).keepDims())).exp();
    NdArray softmax = exponentials.div(exponentials.sum(Axes.of(1).keepDims()));
    assertThat(softmax.explain().kernelCount()).isOne();
    assertThat(softmax.explain().bytesStored()).isLessThanOrEqualTo(8L * N * N + 16 * N);
  }

  @Test
  void aSelectionThatFeedsAReductionIsNeverBuilt() {
    plans(1, 8, matrix.get(matrix.greater(0.5)).mul(2).sum());
  }

  @Test
  void rollsAndPaddingAreReadWhereTheyLie() {
    NdArray neighbours =
        Nd.roll(Nd.roll(matrix, 1, 0), -1, 1).add(Nd.pad(matrix, 1).slice("2:, :-2"));
    assertThat(neighbours.explain().bytesStored()).isEqualTo(8L * N * N);
    assertThat(
            Nd.arrayEqual(
                neighbours.eval(),
                Nd.roll(Nd.roll(matrix, 1, 0).eval(), -1, 1)
                    .eval()
                    .add(Nd.pad(matrix, 1).eval().slice("2:, :-2"))))
        .isTrue();
  }

  @Test
  void aShortAxisFusesIntoItsReader() {
    NdArray points = matrix.reshape(-1, 1, 4);
    plans(1, 2L * N * N, points.sub(vector.reshape(-1, 4)).square().sum(2).argmin(1));
  }

  @Test
  void aMatrixTimesAVectorIsAFusedReduction() {
    plans(1, 8 * N, matrix.sqrt().matmul(vector));
  }

  @Test
  void otherSizesAndScalarsCompileNothingNew() {
    Device.cpu()
        .withSimd(Device.Simd.NEVER)
        .run(
            () -> {
              Nd.arange(5000).mul(3).add(0.5).sum().eval();
              long compiled = Stage.compiledCount();
              IntStream.range(1, 30)
                  .forEach(i -> Nd.arange(5000 + 77 * i).mul(i).add(i / 7.0).sum().eval());
              assertThat(Stage.compiledCount() - compiled)
                  .as("background warming aside")
                  .isLessThan(4);
            });
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 5000})
  void aVeryLongChainNeedsFewKernelsAndLittleStack(int size) {
    long compiled = Stage.compiledCount();
    NdArray x = Nd.zeros(DType.INT64, size);
    for (int i = 0; i < 50_000; i++) {
      x = x.add(i).bitwiseXor(0);
    }
    assertThat(x.max().toLong()).isEqualTo(50_000L * 49_999 / 2);
    assertThat(Stage.compiledCount() - compiled).isLessThan(60);
  }

  @Test
  void aReusedPlanReadsTheNewSourcesAndTellsSharingApart() {
    NdArray a = Nd.arange(5000).mul(1.0).eval();
    NdArray b = Nd.arange(5000).mul(3.0).eval();
    double total = 4999 * 2500;
    assertThat(b.sub(a).sum().toDouble()).isEqualTo(2 * total);
    assertThat(a.sub(b).sum().toDouble()).isEqualTo(-2 * total);
    assertThat(a.sub(a).sum().toDouble()).isZero();
    assertThat(a.sub(b).max().toDouble()).isZero();
    assertThat(a.sub(1).sum().toDouble()).isEqualTo(total - 5000);
    assertThat(a.sub(2).sum().toDouble()).isEqualTo(total - 10_000);
    assertThat(a.slice("1:").sub(2).sum().toDouble()).isEqualTo(total - 9998);
    assertThat(a.slice(":-1").sub(2).sum().toDouble()).isEqualTo(total - 4999 - 9998);
  }

  @Test
  void aProductOfNoTermsIsExplained() {
    NdArray product = Nd.ones(300, 0).matmul(Nd.ones(0, 300));
    assertThat(product.explain().source()).isNotEmpty();
    assertThat(product.toDoubleArray()).hasSize(90_000).containsOnly(0);
  }
}
