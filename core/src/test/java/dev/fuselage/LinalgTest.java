package dev.fuselage;

import static dev.fuselage.Nd.allclose;
import static dev.fuselage.Nd.array;
import static dev.fuselage.Nd.arrayEqual;
import static dev.fuselage.Nd.eye;
import static dev.fuselage.Nd.ones;
import static dev.fuselage.Nd.stack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.LinalgException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches, errors, tracing and memory. {@link FactorisationAccuracyTest} has the numerics. */
class LinalgTest {
  private static final List<UnaryOperator<NdArray>> OPERATIONS =
      List.of(
          Linalg::inv,
          Linalg::det,
          Linalg::expm,
          Linalg::pinv,
          Linalg::cond,
          Linalg::svdvals,
          Linalg::eigvals,
          Linalg::eigvalsh,
          Linalg::matrixRank,
          a -> Linalg.cond(a, 1),
          a -> Linalg.slogdet(a).logAbs(),
          a -> Linalg.solve(a, a.sin()),
          a -> Linalg.lu(a).solve(a.sin()),
          a -> Linalg.solveTriangular(a, a.sin(), Linalg.Triangle.UPPER),
          a -> Linalg.choleskyFactor(a).solve(a),
          a -> Linalg.cholesky(a, Linalg.Triangle.UPPER),
          a -> Linalg.qr(a).solve(a.sin()),
          a -> Linalg.eigh(a).vectors(),
          a -> Linalg.eig(a).vectors(),
          a -> Linalg.svd(a).vh(),
          a -> Linalg.lstsq(a, a.sin()).solution());

  /** Well conditioned, and positive definite from either triangle. */
  private static NdArray dominant(long count, long order) {
    return RandomKey.of(order).random(count, order, order).div(order).add(eye(order).mul(2)).eval();
  }

  @Tag("property")
  @ParameterizedTest
  @ValueSource(longs = {1, 4, 8, 9, 37})
  void aMatrixHasTheSameBitsAloneAsInABatch(long order) {
    NdArray real = dominant(order > 9 ? 3 : 67, order);
    NdArray batch = order % 2 == 0 ? real : real.astype(DType.COMPLEX128);
    for (UnaryOperator<NdArray> operation : OPERATIONS) {
      NdArray together = operation.apply(batch).slice("-1");
      assertThat(arrayEqual(together, operation.apply(batch.slice("-1"))))
          .as("operation %d", OPERATIONS.indexOf(operation))
          .isTrue();
    }
  }

  @Tag("property")
  @Test
  void threadsAndTiersChangeNoBit() {
    NdArray a = RandomKey.of(3).standardNormal(90, 90).add(eye(90).mul(30)).eval();
    for (UnaryOperator<NdArray> operation : OPERATIONS) {
      NdArray plain =
          operation.apply(a.on(Device.cpu().withThreads(1).withSimd(Device.Simd.NEVER))).eval();
      NdArray shared = operation.apply(a.on(Device.cpu().withThreads(5))).eval();
      assertThat(arrayEqual(plain.on(shared.device()), shared))
          .as("operation %d", OPERATIONS.indexOf(operation))
          .isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {3, 20})
  void allOfItCanBeTracedAndReadsAnyMemory(long order) {
    NdArray a = dominant(2, order);
    try (Arena arena = Arena.ofConfined()) {
      NdArray foreign =
          Nd.wrap(arena.allocate(a.size() * 8 + 1).asSlice(1), DType.FLOAT64, a.shape())
              .slice("::-1, ::-1")
              .swapaxes(1, 2);
      foreign.assign(a);
      for (UnaryOperator<NdArray> operation : OPERATIONS) {
        NdArray want = operation.apply(a);
        assertThat(allclose(Program.of(operation::apply).call(a), want, 1e-12, 1e-13)).isTrue();
        assertThat(allclose(operation.apply(foreign), want, 1e-12, 1e-13)).isTrue();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {2, 30})
  void theCallNamesTheMatrixThatItRefuses(long order) {
    NdArray batch =
        stack(eye(order), eye(order), ones(order, order), Nd.zeros(order, order))
            .reshape(2, 2, order, order);
    assertThatThrownBy(() -> Linalg.inv(batch))
        .isInstanceOf(LinalgException.class)
        .hasMessage("inverse: the matrix at [1, 0] is singular: the pivot of column 1 is zero");
    assertThatThrownBy(() -> Linalg.cholesky(batch))
        .hasMessageStartingWith("cholesky: the matrix at [1, 0] is not positive definite");
    Linalg.Lu kept = Linalg.lu(ones(order, order));
    assertThatThrownBy(() -> kept.solve(ones(order))).isInstanceOf(LinalgException.class);
    assertThat(Linalg.det(batch).toDoubleArray()).containsExactly(1, 1, 0, 0);
  }

  @ParameterizedTest
  @ValueSource(longs = {3, 4, 5, 6, 9, 20})
  void theMatricesThatEveryoneTriesAreSingular(long order) {
    NdArray entry = array(new double[] {1, 1}).view(DType.COMPLEX128);
    assertThatThrownBy(() -> Linalg.inv(ones(order, order).mul(entry)))
        .isInstanceOf(LinalgException.class);
    NdArray counting =
        Nd.arange(1, Math.min(order * order, 36) + 1).reshape(Math.min(order, 6), -1);
    assertThatThrownBy(() -> Linalg.inv(counting)).isInstanceOf(LinalgException.class);
  }

  @Test
  void keptFactorsOutlastWritesToTheirArrays() {
    Linalg.Cholesky cholesky = Linalg.choleskyFactor(eye(2).mul(4));
    Linalg.Qr qr = Linalg.qr(eye(2).mul(4));
    cholesky.lower().assign(1);
    qr.r().assign(1);
    assertThat(cholesky.solve(ones(2)).add(qr.solve(ones(2))).toDoubleArray()).containsOnly(0.5);
  }

  @Test
  void smallResultsDoNotHoldOnToLargeOnes() {
    Linalg.Svd svd = Linalg.svd(ones(200, 2).on(Device.cpu()));
    assertThat(ArrayHandle.of(svd.s()).sharesStorageWith(svd.u())).isFalse();
  }

  @Test
  void aProgramRefusesWhenItRunsAndStillWorks() {
    Program inverse = Program.of(a -> Linalg.inv(a).sum());
    assertThatThrownBy(() -> inverse.call(ones(2, 2)).eval()).isInstanceOf(LinalgException.class);
    assertThat(inverse.call(eye(2)).toDouble()).isEqualTo(2);
    assertThat(inverse.explain(eye(2)).toString())
        .contains("inverse (2, 2)", "a lane for each matrix");
  }

  @Test
  void algorithmsOfOneShapeDoNotShareAPlan() {
    NdArray a = array(new double[][] {{1, 2}, {3, 4}}).on(Device.cpu().alwaysLazy());
    assertThat(Linalg.solveTriangular(a, ones(2), Linalg.Triangle.LOWER).toDoubleArray())
        .containsExactly(1, -0.5);
    assertThat(Linalg.solveTriangular(a, ones(2), Linalg.Triangle.UPPER).toDoubleArray())
        .containsExactly(0.5, 0.25);
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.MAX_VALUE, Double.MIN_VALUE})
  void anyEntryEndsInAResultOrARefusal(double entry) {
    int results = 0;
    for (long order : new long[] {3, 20}) {
      NdArray a = dominant(1, order).slice("0");
      a.set("1, :2", entry);
      for (UnaryOperator<NdArray> operation : OPERATIONS) {
        try {
          operation.apply(a).eval();
          results++;
        } catch (LinalgException refusal) {
          assertThat(refusal).hasMessageNotContaining("converging");
        }
      }
      assertThat(Linalg.eigvalsh(a).isnan().all().toBoolean()).isEqualTo(!Double.isFinite(entry));
    }
    assertThat(results).isGreaterThan(OPERATIONS.size() / 2);
  }

  @Test
  void resultsOfOneCallCanBeWrittenApart() {
    Linalg.Eigen eigen = Linalg.eigh(Nd.diag(Nd.arange(50.0, 0, -1), 0));
    NdArray before = eigen.vectors().sum();
    eigen.values().assign(7);
    eigen.vectors().mulAssign(2);
    assertThat(
            List.of(
                before.toDouble(),
                eigen.vectors().sum().toDouble(),
                eigen.values().sum().toDouble()))
        .containsExactly(50.0, 100.0, 350.0);
  }

  @Test
  void aDeterminantSurvivesPivotsBeyondTheRangeOfItsSteps() {
    NdArray pivots = array(new double[] {1e300, 1e300, -1e-300, 1e-300});
    assertThat(Linalg.det(Nd.diag(pivots, 0)).toDouble()).isBetween(-1 - 1e-15, -1 + 1e-15);
    assertThat(Linalg.det(Nd.diag(Nd.repeat(pivots, 5), 0)).toDouble())
        .isBetween(-1 - 1e-14, -1 + 1e-14);
  }

  @Test
  void aTracedFitHasResidualsOfOneShape() {
    Program residuals = Program.of(a -> Linalg.lstsq(a, array(new double[] {0, 0, 3})).residuals());
    assertThat(residuals.call(Nd.eye(DType.FLOAT64, 3, 2, 0)).toDoubleArray()).containsExactly(9);
    assertThat(residuals.call(ones(3, 2)).toDouble()).isNaN();
    assertThat(Linalg.lstsq(ones(3, 2), ones(3)).residuals().size()).isZero();
  }

  @Test
  void aMatrixPastTheLimitIsRefusedAtOnce() {
    assertThatThrownBy(() -> Linalg.det(ones(1).broadcastTo(50_000, 50_000)))
        .isInstanceOf(MemoryLimitException.class)
        .hasMessageContaining("50000 x 50000");
    assertThatThrownBy(() -> Linalg.svd(ones(1).broadcastTo(100_000, 2)))
        .isInstanceOf(MemoryLimitException.class);
  }
}
