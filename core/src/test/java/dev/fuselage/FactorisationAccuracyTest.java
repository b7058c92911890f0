package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.type.DType;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Backward errors and orthogonality, in roundings for each row, as LAPACK's tests measure them. */
class FactorisationAccuracyTest {
  /** LAPACK's tests allow 30 or more. */
  private static final double MOST_ROUNDINGS = 10;

  /** Around the sizes at which an algorithm changes its ways. Larger ones are tested less often. */
  private static final long[] ORDERS = {1, 2, 3, 8, 9, 17, 40, 80};

  static Stream<Arguments> kinds() {
    return Stream.of(HardMatrix.values())
        .flatMap(
            kind ->
                Stream.of(DType.FLOAT64, DType.COMPLEX128).map(dtype -> Arguments.of(kind, dtype)));
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void squareMatrices(HardMatrix kind, DType dtype) {
    for (long order : ORDERS) {
      NdArray a = kind.of(dtype, order, order);
      checkSquare(a);
      // Balancing keeps the backward error small only for the balanced matrix, as in LAPACK.
      checkEigenvectors(kind == HardMatrix.SPARSE ? a.notEqual(0).astype(dtype) : a);
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void rectangles(HardMatrix kind, DType dtype) {
    for (long[] shape : new long[][] {{5, 1}, {1, 4}, {7, 6}, {3, 11}, {45, 35}, {20, 90}}) {
      checkAnyShape(kind.of(dtype, shape[0], shape[1]));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "RANDOM, float32, 30",
    "GRADED, complex64, 20",
    "HUGE, float32, 6",
    "TINY, complex64, 6",
    "RANDOM, float64, 410",
    "RANDOM, complex128, 160"
  })
  void singlePrecisionAndLargeMatrices(HardMatrix kind, String dtype, long order) {
    NdArray a = kind.of(DType.named(dtype), order, order);
    checkSquare(a);
    checkEigenvectors(a);
  }

  @Test
  void smallSingularValuesOfABidiagonalKeepTheirDigits() {
    NdArray diagonal = Nd.power(1e-9, Nd.arange(12));
    for (NdArray d : List.of(diagonal, Nd.flip(diagonal))) {
      NdArray a = Nd.diag(d, 0).add(Nd.diag(d.slice("1:"), 1));
      assertThat(Linalg.svdvals(a).div(diagonal).prod().toDouble()).isBetween(1 - 1e-13, 1 + 1e-13);
    }
  }

  @Test
  void iterationsConvergeWhereBulgesUnderflow() {
    RandomKey key = RandomKey.of(8);
    NdArray links =
        Nd.power(1e-250, key.random(600, 5, 1)).mul(Nd.sign(key.standardNormal(600, 5, 2)));
    NdArray shift = Nd.eye(DType.FLOAT64, 5, 5, 1);
    NdArray a =
        links.slice("..., :1").mul(shift).add(links.slice("..., 1:").mul(shift).swapaxes(1, 2));
    NdArray largest = a.abs().max(Axes.of(1, 2));
    for (NdArray values : List.of(Linalg.eigvals(a), Linalg.eigvalsh(a), Linalg.eigh(a).values())) {
      assertThat(values.sum(1).abs().div(largest).max().toDouble()).isLessThan(1e-14);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 1e10, 1e40, 1e200})
  void theExponentialOfABadlyScaledMatrixKeepsEachEntry(double skew) {
    NdArray scales = Nd.array(new double[][] {{1, skew}, {1 / skew, 1}});
    double cosh = Math.E * Math.cosh(1);
    double sinh = Math.E * Math.sinh(1);
    assertThat(
            Nd.allclose(
                Linalg.expm(scales).div(scales),
                new double[][] {{cosh, sinh}, {sinh, cosh}},
                1e-14,
                0))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0x1p-1065, 0x1p1020})
  void aFitHoldsAtBothEndsOfTheRange(double scale) {
    NdArray a = Nd.array(new double[][] {{1, 2}, {3, 4}, {5, 7}});
    NdArray b = Nd.array(new double[] {1, 2, 7});
    assertNear(
        "lstsq",
        Linalg.lstsq(a.mul(scale), b.mul(scale)).solution(),
        Linalg.lstsq(a, b).solution(),
        100);
  }

  @Test
  void balancingFindsTheEigenvaluesOfABadlyScaledMatrix() {
    NdArray a = HardMatrix.RANDOM.of(DType.FLOAT64, 12, 12);
    NdArray scales = Nd.power(1e-6, Nd.arange(12));
    NdArray skewed = a.mul(scales).div(scales.reshape(-1, 1));
    assertThat(
            Nd.allclose(
                Nd.sort(Linalg.eigvals(skewed).abs()), Nd.sort(Linalg.eigvals(a).abs()), 1e-11, 0))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1e-9, 0.5, 4, 300})
  void theExponentialOfASkewHermitianMatrixTurnsItsEigenvectors(double size) {
    NdArray hermitian = hermitian(HardMatrix.RANDOM.of(DType.COMPLEX128, 20, 20)).mul(size / 10);
    Linalg.Eigen eigen = Linalg.eigh(hermitian);
    NdArray i = Nd.array(new double[] {0, 1}).view(DType.COMPLEX128);
    NdArray want =
        eigen.vectors().mul(eigen.values().mul(i).exp()).matmul(adjoint(eigen.vectors()));
    assertNear("expm", Linalg.expm(hermitian.mul(i)), want, 1 + size);
  }

  private static void checkSquare(NdArray a) {
    checkAnyShape(a);
    long order = a.shape(0);
    double norm = norm(a);
    Linalg.Lu lu = Linalg.lu(a);
    assertNear("LU", lu.lower().matmul(lu.upper()), a.get(lu.permutation()), norm);
    assertThat(lu.lower().abs().max().toDouble()).isLessThan(1.42);

    NdArray hermitian = hermitian(a);
    Linalg.Eigen eigen = Linalg.eigh(hermitian);
    assertOrthonormal("eigh", eigen.vectors());
    assertNear(
        "eigh",
        hermitian.matmul(eigen.vectors()),
        eigen.vectors().mul(eigen.values()),
        norm(hermitian));
    assertNear("eigvalsh", Linalg.eigvalsh(hermitian), eigen.values(), norm(hermitian));

    NdArray definite =
        hermitian.add(Nd.eye(a.dtype(), order, order, 0).mul(norm == 0 ? 1 : 2 * norm(hermitian)));
    NdArray lower = Linalg.cholesky(definite);
    assertNear("cholesky", lower.matmul(adjoint(lower)), definite, norm(definite));
    NdArray regular = Nd.roll(definite, 1, 0);
    assertNear("inv", regular.matmul(Linalg.inv(regular)), Nd.eye(order), 4);
    assertNear("solve", regular.matmul(Linalg.solve(regular, a)), a, 4 * norm);
    assertNear(
        "kept LU",
        regular.matmul(Linalg.lu(regular).solve(a.slice(":, 0"))),
        a.slice(":, 0"),
        4 * norm);
    assertNear(
        "kept Cholesky", definite.matmul(Linalg.choleskyFactor(definite).solve(a)), a, 4 * norm);
  }

  private static void checkEigenvectors(NdArray a) {
    long order = a.shape(0);
    double norm = norm(a);
    Linalg.Eigen general = Linalg.eig(a);
    assertNear("eig", a.matmul(general.vectors()), general.vectors().mul(general.values()), norm);
    assertNear("lengths", Nd.norm(general.vectors(), Axes.of(0)), Nd.ones(order), 1);
    assertNear("eigvals", Linalg.eigvals(a).sum().reshape(1), Nd.trace(a).reshape(1), norm * order);
  }

  private static void checkAnyShape(NdArray a) {
    double norm = norm(a);
    for (Linalg.Qr qr : List.of(Linalg.qr(a), Linalg.completeQr(a))) {
      assertOrthonormal("QR", qr.q());
      assertNear("QR", qr.q().matmul(Nd.triu(qr.r())), a, norm);
      assertThat(Nd.tril(qr.r(), -1).any().toBoolean()).isFalse();
    }
    for (Linalg.Svd svd : List.of(Linalg.thinSvd(a), Linalg.svd(a))) {
      Index used = Index.to(svd.s().size());
      assertOrthonormal("U", svd.u());
      assertOrthonormal("V", adjoint(svd.vh()));
      assertNear(
          "SVD",
          svd.u().slice(Index.all(), used).mul(svd.s()).matmul(svd.vh().slice(used)),
          a,
          norm);
      assertNear("svdvals", Linalg.svdvals(a), svd.s(), norm);
      assertThat(Nd.diff(svd.s()).greater(0).any().toBoolean() || svd.s().min().toDouble() < 0)
          .isFalse();
    }
    NdArray b = a.sum(1);
    NdArray x = Linalg.lstsq(a, b).solution();
    assertNear("lstsq", a.matmul(x), b, norm * a.shape(1));
    assertThat(Nd.norm(x).toDouble()).as("the shortest").isLessThan(1.5 * Math.sqrt(a.shape(1)));
  }

  private static NdArray adjoint(NdArray a) {
    return a.conj().transpose();
  }

  private static NdArray hermitian(NdArray a) {
    return a.add(adjoint(a)).eval();
  }

  private static double norm(NdArray a) {
    return Math.max(
        Linalg.matrixNorm(a, 1).toDouble(),
        Linalg.matrixNorm(a, Double.POSITIVE_INFINITY).toDouble());
  }

  private static void assertOrthonormal(String what, NdArray columns) {
    assertNear(
        what + " orthogonality",
        adjoint(columns).matmul(columns),
        Nd.eye(columns.shape(1)),
        Math.sqrt((double) columns.shape(0) / columns.shape(1)));
  }

  private static void assertNear(String what, NdArray got, NdArray want, double norm) {
    double rounding = got.dtype().realType() == DType.FLOAT32 ? Math.ulp(1f) : Math.ulp(1.0);
    long order = Math.max(got.shape(0), got.shape(-1));
    double error = got.sub(want).abs().sum(0).max().toDouble();
    assertThat(error)
        .as("%s of %s", what, got)
        .isLessThanOrEqualTo(norm * (MOST_ROUNDINGS * order * rounding));
  }
}
