package dev.fuselage.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fuselage.Axes;
import dev.fuselage.Fft;
import dev.fuselage.FftNorm;
import dev.fuselage.FftOptions;
import dev.fuselage.Linalg;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.Signal;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Custom;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.graph.Factorisation.Kind;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.filter.LinearFilter;
import dev.fuselage.internal.ops.linalg.Systems;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The rule of every algorithm, to the second order, against differences. */
class AlgorithmRulesTest {
  private static final List<Case> CASES = new ArrayList<>();

  /** What no case reaches, and why. */
  private static final Map<Object, String> OTHERWISE =
      Map.of(
          Kind.RAW_QR, "refused",
          Algorithm.ArgsortBy.class, "gives integers",
          Algorithm.Matmul.class, "has tests of its own",
          Iteration.class, "has tests of its own",
          Custom.class, "has tests of its own");

  private record Case(String name, UnaryOperator<List<NdArray>> function, List<NdArray> at) {}

  static {
    for (DType dtype : List.of(DType.FLOAT64, DType.COMPLEX128)) {
      addSystems(dtype);
      addDecompositions(dtype);
      addFilters(dtype);
    }
    addTransforms();
    addOrderings();
  }

  private static void addSystems(DType dtype) {
    NdArray a = dominant(noise(dtype, 2, 4, 4));
    NdArray b = noise(dtype, 4, 3);
    add("solve", x -> List.of(Linalg.solve(x.get(0), x.get(1))), a, b);
    add("solve for a vector", x -> List.of(Linalg.solve(x.get(0), x.get(1))), a, noise(dtype, 4));
    for (Linalg.Triangle side : Linalg.Triangle.values()) {
      add("solve " + side, x -> List.of(Linalg.solveTriangular(x.get(0), x.get(1), side)), a, b);
      one("cholesky " + side, x -> Linalg.cholesky(x, side), a);
    }
    one("inv", Linalg::inv, a);
    one("inverse that refuses nothing", Systems::inverseOrNaN, dominant(noise(dtype, 9, 9)));
    one("expm", Linalg::expm, noise(dtype, 2, 3, 3));
    for (int order = 1; order <= 4; order++) {
      one("det", Linalg::det, noise(dtype, 2, order, order));
    }
    for (int rank = 1; rank < 4; rank++) {
      NdArray block = noise(dtype, rank, 4);
      one(
          "det of rank " + rank,
          Linalg::det,
          Nd.pad(block, new long[][] {{4 - rank, 0}, {0, 0}}, 0));
    }
    one("det of a nearly singular matrix", Linalg::det, lowRank(dtype, 4, 4, 3));
    one("adjugate", Systems::adjugate, noise(dtype, 4, 4));
    many("slogdet", Linalg::slogdet, it -> List.of(it.sign(), it.logAbs()), noise(dtype, 2, 4, 4));
    many("lu", Linalg::lu, it -> List.of(it.lower(), it.upper()), noise(dtype, 2, 4, 4));
    add("lu solve", x -> List.of(Linalg.lu(x.get(0)).solve(x.get(1))), Nd.flip(a, 1), b);
  }

  private static void addDecompositions(DType dtype) {
    for (int[] sides : new int[][] {{5, 3}, {3, 3}, {2, 4}}) {
      NdArray a = noise(dtype, 2, sides[0], sides[1]);
      many("qr", Linalg::qr, it -> List.of(it.q(), it.r()), a);
      many("thin svd", Linalg::thinSvd, it -> List.of(it.u(), it.s(), it.vh()), a);
      one("pinv", Linalg::pinv, a);
      add(
          "lstsq",
          x -> {
            Linalg.LeastSquares fit = Linalg.lstsq(x.get(0), x.get(1));
            return List.of(fit.solution(), fit.residuals(), fit.singularValues());
          },
          a,
          noise(dtype, sides[0], 2));
    }
    NdArray tall = noise(dtype, 5, 3);
    many("complete qr", Linalg::completeQr, it -> List.of(it.q(), it.r()), tall);
    one("r alone", Linalg::qrTriangle, tall);
    one("svdvals", Linalg::svdvals, tall.transpose());
    many("what a full svd fixes", Linalg::svd, it -> List.of(it.u().slice(":, :3"), it.vh()), tall);
    one("the first rows of a full vh", x -> Linalg.svd(x).vh().slice("2::-1"), tall.transpose());
    one("truncated pinv", x -> Linalg.pinv(x, 0.7), tall);
    add(
        "pinv of low rank",
        x -> List.of(Linalg.pinv(x.get(0).matmul(x.get(1)), 4e-15)),
        noise(dtype, 5, 2),
        noise(dtype, 2, 4));
    NdArray square = noise(dtype, 2, 4, 4);
    many("eigh", Linalg::eigh, it -> List.of(it.values(), it.vectors()), square);
    one("eigvalsh", x -> Linalg.eigvalsh(x, Linalg.Triangle.UPPER), square);
    many("eig", Linalg::eig, it -> List.of(it.values(), it.vectors()), square);
    one("eigvals", Linalg::eigvals, square);
    if (!dtype.isComplex()) {
      one("the null vector", x -> Linalg.svd(x).vh(), noise(dtype, 3, 4));
      one("cond", x -> Linalg.cond(x).add(Linalg.cond(x, 1)), dominant(square));
      one("norms", x -> Linalg.nuclearNorm(x).add(Linalg.matrixNorm(x, -2)), tall);
      one("matrix power", x -> Linalg.matrixPower(x, -3), dominant(square).div(4));
    }
  }

  private static void addFilters(DType dtype) {
    UnaryOperator<List<NdArray>> filter =
        x -> {
          Signal.Filtered filtered = Signal.lfilter(x.get(0), x.get(1), x.get(2), 0, x.get(3));
          return List.of(filtered.output(), filtered.state());
        };
    NdArray a = noise(dtype, 4).add(Nd.array(new double[] {4, 0, 0, 0}));
    for (int length : new int[] {2, 7}) {
      add("lfilter", filter, noise(dtype, 3), a, noise(dtype, length, 2), noise(dtype, 3, 2));
    }
    add(
        "lfilter with taps for each line",
        x -> LinearFilter.recur(1, x.get(0), x.get(1), x.get(2), x.get(3).div(3)),
        noise(dtype, 2, 5, 2),
        noise(dtype, 2, 2, 2),
        noise(dtype, 2, 3, 2),
        noise(dtype, 2, 3, 2).sin());
  }

  private static void addTransforms() {
    for (FftNorm norm : FftNorm.values()) {
      for (int length : new int[] {1, 5, 6}) {
        FftOptions options = FftOptions.DEFAULT.axes(0).lengths(length).norm(norm);
        add(
            "transforms of " + length + ", " + norm,
            x ->
                List.of(
                    Fft.fft(x.get(0), options),
                    Fft.ifft(x.get(0), options),
                    Fft.irfft(x.get(0), options),
                    Fft.rfft(x.get(1), options)),
            noise(DType.COMPLEX128, 5, 2),
            noise(DType.FLOAT64, 6, 2));
      }
    }
  }

  private static void addOrderings() {
    NdArray rows = noise(DType.FLOAT64, 2, 40);
    one("sort", x -> Nd.sort(x.sin(), 0), rows);
    one("sort", x -> Nd.sort(x, 1), noise(DType.COMPLEX128, 2, 4));
    one("partition", x -> Nd.partition(x, new long[] {7, 30}, 1).square(), rows);
    one("quantile", x -> Nd.quantile(x.exp(), new double[] {0.2, 0.5}, Axes.of(1)), rows);
  }

  @TestFactory
  Stream<DynamicTest> agreesWithDifferences() {
    return CASES.stream()
        .map(
            it ->
                dynamicTest(
                    it.name() + " at " + it.at().getFirst(),
                    () -> {
                      Differences.check(it.function(), it.at());
                      Differences.check(Differences.gradientOf(it.function()), it.at());
                    }));
  }

  @Test
  void everyAlgorithmIsCheckedOrListed() {
    Set<Object> missing = new HashSet<>(List.of(Kind.values()));
    missing.addAll(List.of(Fourier.Kind.values()));
    addLeaves(Algorithm.class, missing);
    missing.removeAll(OTHERWISE.keySet());
    missing.remove(Algorithm.Argsort.class); // it gives integers
    for (Case it : CASES) {
      Graph graph = TracedFunction.of(it.at(), it.function()).graph();
      for (Node node : graph.nodes()) {
        if (graph.definitionOf(node) instanceof Definition.Call call) {
          missing.remove(call.algorithm().getClass());
          if (call.algorithm() instanceof Factorisation work) {
            missing.remove(work.kind());
          } else if (call.algorithm() instanceof Fourier fourier) {
            missing.remove(fourier.kind());
          }
        }
      }
    }
    assertThat(missing).isEmpty();
  }

  @Test
  void whatHasNoRuleIsRefusedByName() {
    NdArray tall = noise(DType.FLOAT64, 5, 3);
    assertRefused(x -> Linalg.rawQr(x).tau(), tall, "rawQr");
    assertRefused(
        x -> Linalg.svd(x).u().slice("1, 2:4"),
        tall,
        "svd of a 5 x 3 matrix has no derivative in u");
    assertRefused(x -> Linalg.svd(x).vh(), tall.transpose(), "no derivative in vh");
  }

  @Test
  void repeatedValuesSpoilOnlyTheirOwnVectors() {
    NdArray identity = Nd.eye(3);
    assertClose(gradient(x -> Linalg.eigh(x).values().square().sum(), identity), identity.mul(2));
    assertClose(gradient(x -> Linalg.svd(x).s().sum(), identity), identity);
    assertClose(gradient(x -> Linalg.eigvals(x).real().sum(), identity), identity);
    Differences.check(Linalg::pinv, identity);
    Differences.check(
        Differences.gradientOf(x -> List.of(Linalg.pinv(x.get(0)))), List.of(identity));
    Differences.check(x -> Linalg.lstsq(x, Nd.arange(3.0, 6.0, 1.0)).solution(), identity);
    NdArray twoAlike = Nd.diag(Nd.array(new double[] {1, 1, 3}), 0);
    Differences.check(x -> Linalg.eigh(x).vectors().slice(":, 2").square(), twoAlike);
  }

  @Test
  void eigenvaluesAloneKeepTheirOwnOrder() {
    NdArray a = RandomKey.of(200).normal(0, 1, 200, 200).eval();
    assertThat(Nd.allclose(Linalg.eigvals(a), Linalg.eig(a).values())).isFalse();
    // Scaling a matrix scales each value.
    List<NdArray> both = Program.of(x -> Linalg.eigvals(x)).jvp().callAll(a, a);
    assertThat(Nd.allclose(both.getLast(), both.getFirst(), 0, 1e-9)).isTrue();
  }

  @Test
  void aFactorisationHasADerivativeAtItsLastZeroPivot() {
    NdArray singular = Nd.array(new double[][] {{4, 2}, {2, 1}});
    Differences.check(x -> Linalg.lu(x).upper(), singular);
  }

  @Test
  void aMatrixWithNoDerivativeSpoilsNoOther() {
    NdArray good = dominant(noise(DType.FLOAT64, 4, 4));
    NdArray isGood = Nd.array(new boolean[] {true, false});
    List<UnaryOperator<NdArray>> measures =
        List.of(
            x -> Linalg.slogdet(x).logAbs(),
            x -> Linalg.qr(x).q().sum(Axes.of(-2, -1)),
            x -> Linalg.eigh(x).vectors().sum(Axes.of(-2, -1)),
            Linalg::det);
    for (UnaryOperator<NdArray> measure : measures) {
      for (double bad : new double[] {0, Double.NaN}) {
        NdArray batch = Nd.stack(List.of(good, Nd.zerosLike(good).add(bad)), 0);
        NdArray want = gradient(measure, good);
        assertClose(gradient(x -> measure.apply(x).sum(), batch).slice("0"), want);
        assertClose(
            gradient(x -> Nd.where(isGood, measure.apply(x), 0).sum(), batch),
            Nd.stack(List.of(want, Nd.zerosLike(want)), 0));
      }
    }
    for (int order : new int[] {4, 9}) {
      NdArray singular = Nd.diag(Nd.arange(0.0, order, 1.0), 0);
      assertThat(gradient(measures.getFirst(), singular).isnan().all().toBoolean()).isTrue();
    }
  }

  @Test
  void missingDataThatIsPassedOverAddsNoNaN() {
    NdArray a = dominant(noise(DType.FLOAT64, 3, 3));
    NdArray good = noise(DType.FLOAT64, 3, 1);
    NdArray both = Nd.concatenate(List.of(good, good.add(Double.NaN)), 1);
    assertClose(
        gradient(x -> Linalg.solve(x, both).slice(":, 0").sum(), a),
        gradient(x -> Linalg.solve(x, good).sum(), a));
    NdArray taps = Nd.array(new double[] {2, 0.5});
    assertClose(
        gradient(x -> Signal.lfilter(x.square(), x, both, 0).slice(":, 0").sum(), taps),
        gradient(x -> Signal.lfilter(x.square(), x, good, 0).sum(), taps));
  }

  @Test
  void equalElementsKeepTheirOrder() {
    NdArray weights = Nd.array(new double[] {1, 2, 3, 4});
    NdArray x = Nd.array(new double[] {5, 0, 5, 0});
    assertThat(gradient(it -> Nd.sort(it).mul(weights).sum(), x).toDoubleArray())
        .containsExactly(3, 1, 4, 2);
  }

  @Test
  void singlePrecisionAgreesWithDouble() {
    Set<String> seen = new HashSet<>();
    for (Case it : CASES) {
      if (!it.name().contains("rank") && seen.add(it.name().split(" ", 2)[0])) {
        List<NdArray> narrow =
            it.at().stream()
                .map(x -> x.astype(x.dtype().isComplex() ? DType.COMPLEX64 : DType.FLOAT32))
                .toList();
        List<NdArray> got = Differences.gradientOf(it.function()).apply(narrow);
        List<NdArray> want = Differences.gradientOf(it.function()).apply(it.at());
        assertThat(got.getFirst().dtype()).isEqualTo(narrow.getFirst().dtype());
        assertThat(Nd.allclose(got.getFirst(), want.getFirst(), 1e-3, 1e-3)).as(it.name()).isTrue();
      }
    }
  }

  @Test
  void emptyMatricesAndBatchesHaveEmptyDerivatives() {
    List<UnaryOperator<NdArray>> functions =
        List.of(Linalg::det, Linalg::inv, Linalg::eigvalsh, Linalg::pinv, Nd::sort);
    for (UnaryOperator<NdArray> function : functions) {
      for (NdArray empty : List.of(Nd.zeros(0, 0), Nd.zeros(0, 4, 4))) {
        assertThat(gradient(x -> function.apply(x).sum(), empty).shape()).isEqualTo(empty.shape());
      }
    }
    NdArray a = dominant(noise(DType.FLOAT64, 3, 3));
    assertClose(gradient(x -> Linalg.solve(x, Nd.zeros(3, 0)).sum(), a), Nd.zerosLike(a));
    NdArray b = noise(DType.FLOAT64, 3);
    assertClose(gradient(x -> Linalg.lstsq(Nd.zeros(3, 0), x).residuals().sum(), b), b.mul(2));
  }

  private static void addLeaves(Class<?> type, Set<Object> leaves) {
    if (type.isSealed()) {
      Arrays.stream(type.getPermittedSubclasses()).forEach(child -> addLeaves(child, leaves));
    } else {
      leaves.add(type);
    }
  }

  private static void assertRefused(UnaryOperator<NdArray> function, NdArray at, String words) {
    UnaryOperator<List<NdArray>> listed = x -> List.of(function.apply(x.getFirst()));
    List<Runnable> modes =
        List.of(
            () -> Derivatives.jvp(listed, List.of(at), List.of(at), Masking.NONE),
            () -> Differences.gradientOf(listed).apply(List.of(at)));
    for (Runnable mode : modes) {
      assertThatThrownBy(mode::run)
          .isInstanceOf(NotDifferentiableException.class)
          .hasMessageContaining(words);
    }
  }

  private static void assertClose(NdArray got, NdArray want) {
    assertThat(Nd.allclose(got, want, 1e-12, 1e-12)).as(got::format).isTrue();
  }

  private static NdArray gradient(UnaryOperator<NdArray> function, NdArray at) {
    Derivatives.Derived derived =
        Derivatives.vjp(
            x -> List.of(function.apply(x.getFirst())),
            List.of(at),
            _ -> List.of(Nd.ones()),
            Masking.NONE);
    return Derivatives.orZeros(derived.derivatives().getFirst(), at);
  }

  private static void add(String name, UnaryOperator<List<NdArray>> function, NdArray... at) {
    CASES.add(new Case(name, function, List.of(at)));
  }

  private static void one(String name, UnaryOperator<NdArray> function, NdArray at) {
    many(name, function, List::of, at);
  }

  private static <T> void many(
      String name, Function<NdArray, T> function, Function<T, List<NdArray>> parts, NdArray at) {
    add(name, x -> parts.apply(function.apply(x.getFirst())), at);
  }

  private static NdArray noise(DType dtype, long... shape) {
    int count = (int) Shapes.size(shape) * (dtype.isComplex() ? 2 : 1);
    return Nd.array(new SplittableRandom(count).doubles(count, -1, 1).toArray())
        .view(dtype)
        .reshape(shape);
  }

  private static NdArray lowRank(DType dtype, long rows, long columns, long rank) {
    return noise(dtype, rows, rank).matmul(noise(dtype, rank, columns).sin());
  }

  /** Far from singular, and definite in either triangle. */
  private static NdArray dominant(NdArray a) {
    return a.add(Nd.eye(a.shape(-1)).mul(5));
  }
}
