package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.function.Operator;
import dev.fuselage.function.Ordering;
import dev.fuselage.internal.transform.batch.Batching;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** vmap gives what a loop over the examples does. */
class BatchingTest {
  private static final int SIDE = 4;

  /** Each takes two square matrices. */
  private static final Map<String, BinaryOperator<NdArray>> FUNCTIONS = new LinkedHashMap<>();

  /** Those of them whose result is another such matrix. */
  private static final List<BinaryOperator<NdArray>> STEPS = new ArrayList<>();

  record Point(int tag, double x, float y) {}

  static {
    step("map", (a, b) -> a.mul(b).tanh());
    step("transposed", (a, b) -> a.transpose().sub(b.slice("::-1")));
    step("reshaped", (a, b) -> a.transpose().ravel().slice("::-1").reshape(SIDE, SIDE).add(b));
    step("sums", (a, b) -> a.sub(b.mean(0)).mul(a.max(Axes.of(1).keepDims())).sin());
    step("scans", (a, b) -> a.cumsum(0).add(b.cos().cumprod(1)));
    step("joined", (a, b) -> Nd.concatenate(a.slice("1:"), b.slice(":1")));
    step("gather", (a, b) -> Nd.takeAlongAxis(a, Nd.argsort(b.add(Nd.arange(SIDE).mul(1e-3))), 1));
    step("product", (a, b) -> a.matmul(b).tanh());
    step("matrix and vector", (a, b) -> a.mul(a.matmul(b.slice("0"))).sin());
    step("solve", (a, b) -> Linalg.solve(dominant(a), b));
    step("real transform", (a, b) -> Fft.irfft(Fft.rfft(a).mul(Fft.rfft(b)), SIDE).sin());
    step("writes", BatchingTest::written);
    step("tallies", BatchingTest::tallied);
    add("first argument", (a, _) -> a);
    add("constant", (_, _) -> Nd.arange(3));
    add("one element", (a, b) -> a.slice("1, 2").mul(b.slice("0, 3")));
    add("empty", (a, b) -> a.slice(":0").add(b.slice("0")));
    add("empty sum", (a, b) -> a.slice(":, :0").matmul(b.slice(":0")));
    add("positions", (a, b) -> a.argmax(1).add(b.argmin()));
    add("halves", (a, b) -> a.astype(DType.FLOAT16).matmul(b.astype(DType.FLOAT16)));
    add("bits", (a, b) -> a.view(DType.INT32).bitwiseXor(b.view(DType.INT32)).copy());
    add("known mask", (a, b) -> a.add(b).get(Nd.eye(SIDE).greater(0)));
    add("varying mask", (a, b) -> a.get(b.greater(0)).sum());
    add("sort", (a, b) -> Nd.sort(a.add(b).transpose()));
    add("median", (a, b) -> Nd.median(Nd.outer(a, b).ravel()));
    add("quantile", (a, b) -> Nd.quantile(Nd.outer(a, a).ravel(), b.slice("0").sin().abs()));
    add("partition", (a, b) -> Nd.partition(Nd.outer(a, b).ravel(), 9).slice("9"));
    add("search", (a, b) -> Nd.searchsorted(Nd.sort(a.ravel()), b));
    add("interpolation", (a, b) -> Nd.interp(a, Nd.sort(b.slice("0")), b.slice("1")));
    add("complex", (a, b) -> Fft.fft2(a).matmul(Fft.ifft(b)).transpose());
    add("dot", (a, b) -> a.ravel().matmul(b.ravel()));
    add("outer", (a, b) -> a.slice(":, :1").matmul(b.slice(":1")));
    add("stacks", (a, b) -> a.reshape(2, 1, 2, SIDE).matmul(Nd.stack(b, b.exp(), a)));
    add("wide product", (a, b) -> Nd.outer(a, a).matmul(Nd.outer(b, b.exp())));
    add("written sum", (a, b) -> Nd.outer(a, a.exp()).mul(b.ravel()).sum(1));
    add("sum down", (a, b) -> b.reshape(-1, 1).mul(Nd.outer(a, a.exp()).transpose()).sum(0));
    add("convolution", (a, b) -> Nd.convolve(a.ravel(), b.slice("0"), ConvolveMode.FULL));
    add("filter", (a, b) -> Signal.lfilter(b.slice("0"), feedback(b), a, 0));
    add("complex filter", (a, b) -> Signal.lfilter(Fft.fft(b.slice("0")), feedback(b), a));
    add("complex solve", (a, b) -> Linalg.solve(Fft.fft(a), b.slice(":, :2")));
    add("solve by LU", (a, b) -> Linalg.lu(dominant(a)).solve(b.slice("0")));
    add("triangle", (a, b) -> Linalg.solveTriangular(dominant(a), b, Linalg.Triangle.UPPER));
    add("least squares", BatchingTest::fitted);
    add("factors", BatchingTest::factors);
    add("loop over a table", BatchingTest::dotsByHand);
    add("folds with a table", BatchingTest::foldsWithTable);
    add("comparator with a table", BatchingTest::sortedByTable);
    add("structs", BatchingTest::points);
  }

  private static void add(String name, BinaryOperator<NdArray> function) {
    FUNCTIONS.put(name, function);
  }

  private static void step(String name, BinaryOperator<NdArray> function) {
    add(name, function);
    STEPS.add(function);
  }

  private static NdArray dominant(NdArray a) {
    return a.tanh().add(Nd.eye(SIDE).mul(2 * SIDE));
  }

  private static NdArray feedback(NdArray b) {
    return dominant(b).slice("0, :3");
  }

  private static NdArray written(NdArray a, NdArray b) {
    NdArray c = a.mul(2);
    c.slice("1:, 0").assign(b.slice("0, 1:").mul(c.slice(":-1, 0")));
    c.slice("0").addAssign(c.slice("-1"));
    return c;
  }

  private static NdArray tallied(NdArray a, NdArray b) {
    NdArray c = a.copy();
    Ufunc.ADD.at(c, new Object[] {b.slice("0").greater(0).astype(DType.INT64)}, b);
    c.set(new Object[] {a.slice("0").argmax()}, 0.5);
    return c;
  }

  private static NdArray fitted(NdArray a, NdArray b) {
    Linalg.LeastSquares fit = Linalg.lstsq(dominant(a).slice(":, :2"), b.slice(":, :3"));
    return fit.solution().add(fit.residuals()).add(fit.rank()).add(fit.singularValues().sum());
  }

  /** The write makes a node that reads all the results of one call. */
  private static NdArray factors(NdArray a, NdArray b) {
    Linalg.Qr qr = Linalg.qr(a);
    qr.q().slice("0").assign(b.slice("0"));
    return qr.q().add(qr.r()).add(Linalg.eigh(a.add(b)).values()).add(Linalg.det(b));
  }

  private static NdArray dotsByHand(NdArray a, NdArray b) {
    Vec<Double> first = a.ravel().asVec(Double.class);
    Vec<Double> second = b.slice(":, 1").asVec(Double.class);
    return Vec.tabulate(
            SIDE,
            row -> {
              double total = 0;
              for (long i = 0; i <= row; i++) {
                total += first.get(row * SIDE + i) * second.get(i);
              }
              return total;
            })
        .toNdArray();
  }

  private static NdArray foldsWithTable(NdArray a, NdArray b) {
    Vec<Double> keys = a.ravel().asVec(Double.class);
    Vec<Long> order = Nd.argsort(b.ravel()).asVec(Long.class);
    Operator<Long> greater = (i, j) -> keys.get(j) > keys.get(i) ? j : i;
    return order
        .scan(greater)
        .toNdArray()
        .add(order.slice(0, 7).reduceLazily(0L, greater).toNdArray());
  }

  private static NdArray sortedByTable(NdArray a, NdArray b) {
    Vec<Double> keys = a.ravel().asVec(Double.class);
    Ordering<Long> byKey = (i, j) -> Double.compare(keys.get(i), keys.get(j));
    return Nd.argsort(b.ravel()).slice(":9").asVec(Long.class).sort(byKey).toNdArray();
  }

  private static NdArray points(NdArray a, NdArray b) {
    Vec<Point> points =
        a.ravel()
            .asVec(Double.class)
            .zip(
                b.ravel().asVec(Double.class),
                (x, y) -> new Point(x > y ? 1 : 0, x, y.floatValue()));
    return points.reverse().toNdArray();
  }

  static Set<String> names() {
    return FUNCTIONS.keySet();
  }

  @ParameterizedTest
  @MethodSource("names")
  void agreesWithALoopWhicheverArgumentsVary(String name) {
    BinaryOperator<NdArray> function = FUNCTIONS.get(name);
    NdArray as = normal(1, 3, SIDE, SIDE);
    // The examples of this one lie side by side, and in reverse.
    NdArray bs = Nd.moveaxis(normal(2, SIDE, SIDE, 3), 2, 0).slice("::-1");
    for (int varying = 1; varying <= 3; varying++) {
      assertLikeALoop(function, as, name.equals("bits") ? bs.copy() : bs, varying);
    }
  }

  @Tag("property")
  @Test
  void agreesWithALoopOnRandomGraphs() {
    for (int seed = 0; seed < 24; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      long shape = random.nextLong();
      int count = random.nextInt(1, 7);
      assertLikeALoop(
          (a, b) -> randomGraph(new SplittableRandom(shape), a, b),
          normal(seed, SIDE, count, SIDE).swapaxes(0, 1),
          normal(seed + 100, count, SIDE, SIDE),
          random.nextInt(1, 4));
    }
  }

  @Tag("property")
  @Test
  void agreesWithALoopOnRandomWrites() {
    for (int seed = 0; seed < 30; seed++) {
      long writes = seed;
      BinaryOperator<NdArray> function = (a, b) -> randomWrites(new SplittableRandom(writes), a, b);
      NdArray as = normal(seed, 3, SIDE, SIDE);
      NdArray bs = normal(seed + 100, 3, SIDE, SIDE);
      assertLikeALoop(function, as, bs, 1 + seed % 3);
      Program total = Program.of((a, b) -> function.apply(a, b).sin().sum());
      NdArray throughBatch =
          Program.of((a, b) -> total.vmap().call(a, b).sum()).grad().callLazily(as, bs).getFirst();
      assertClose(
          throughBatch, loop((a, b) -> total.grad().callLazily(a, b).getFirst(), as, bs, 3));
    }
  }

  @Test
  void writesOfSingleElementsDoNotEachCopyTheRest() {
    BinaryOperator<NdArray> running =
        (row, _) -> {
          NdArray totals = Nd.zerosLike(row);
          for (int i = 1; i < row.size(); i++) {
            totals
                .slice(Index.at(i))
                .assign(totals.slice(Index.at(i - 1)).add(row.slice(Index.at(i))));
          }
          return totals;
        };
    NdArray rows = normal(1, 5000, 20);
    assertThat(vmap(running, rows, rows, 1).explain().bytesStored())
        .isLessThan(4 * 8 * rows.size());
  }

  private static NdArray randomWrites(SplittableRandom random, NdArray a, NdArray b) {
    String[][] alike = {
      {"0, 0", "1, 2", "3, 3", "1, 1"}, {"1", "2", ":, 1", "1, ::-1"}, {"1, :2", "1, 2:", "::2, 0"}
    };
    NdArray c = random.nextBoolean() ? a.copy() : Nd.zerosLike(a);
    NdArray seen = b;
    for (int i = random.nextInt(2, 8); i > 0; i--) {
      String[] parts = alike[random.nextInt(alike.length)];
      NdArray from =
          List.of(a, b, c, c).get(random.nextInt(4)).slice(parts[random.nextInt(parts.length)]);
      c.slice(parts[random.nextInt(parts.length)]).assign(random.nextBoolean() ? from : from.cos());
      seen = random.nextInt(6) == 0 ? seen.mul(c) : seen;
    }
    return c.add(seen);
  }

  private static NdArray randomGraph(SplittableRandom random, NdArray a, NdArray b) {
    List<NdArray> values = new ArrayList<>(List.of(a, b));
    for (int i = random.nextInt(2, 6); i > 0; i--) {
      NdArray other = values.get(random.nextInt(values.size()));
      values.add(STEPS.get(random.nextInt(STEPS.size())).apply(values.getLast(), other));
    }
    return values.getLast();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gather",
        "dot",
        "wide product",
        "solve",
        "filter",
        "tallies",
        "loop over a table",
        "folds with a table",
        "comparator with a table"
      })
  void nests(String name) {
    BinaryOperator<NdArray> function = FUNCTIONS.get(name);
    NdArray as = normal(1, 2, SIDE, SIDE);
    NdArray bs = normal(2, 9, SIDE, SIDE);
    BinaryOperator<NdArray> againstAll = (a, all) -> vmap(function, a, all, 2);
    NdArray pairs = vmap(againstAll, as, bs, 1);
    for (int i = 0; i < 2; i++) {
      assertClose(pairs.slice(Index.at(i)), loop(function, as.slice(Index.at(i)), bs, 2));
    }
    assertLikeALoop(
        (a, b) -> vmap(function, a, b, 3),
        Nd.stack(as, as.cos()),
        bs.slice(":4").reshape(2, 2, SIDE, SIDE),
        3);
  }

  @Tag("property")
  @Test
  void multipliesMatricesOfAnyProportions() {
    SplittableRandom random = new SplittableRandom(5);
    long[] sides = {1, 2, 3, 5, 17};
    for (int i = 0; i < 20; i++) {
      long[] at = random.ints(3, 0, sides.length).mapToLong(pick -> sides[pick]).toArray();
      assertLikeALoop(
          NdArray::matmul, normal(i, 6, at[0], at[1]), normal(-i, 6, at[1], at[2]), 1 + i % 3);
    }
  }

  @Test
  void aSharedMatrixMakesOneProductAndOneFactorisation() {
    NdArray matrix = normal(1, 600, 600);
    NdArray vectors = normal(2, 50, 600);
    Plan product = vmap(NdArray::matmul, matrix, vectors, 2).explain();
    assertThat(product.kernelCount()).isEqualTo(1);
    assertThat(product.toString()).contains("matmul");
    Plan solution = vmap(Linalg::solve, matrix, vectors, 2).explain();
    assertThat(solution.toString()).contains("(600, 50)").doesNotContain("(50, 600, 600)");
  }

  @Test
  void dotAndOuterProductsFuse() {
    NdArray rows = normal(1, 3000, 40);
    NdArray norms =
        vmap(
            (w, row) -> row.reshape(-1, 1).matmul(w.reshape(1, -1)).square().sum(),
            rows.slice("0"),
            rows,
            2);
    assertThat(norms.explain().kernelCount()).isEqualTo(1);
  }

  @Test
  void anExamplesBitsDoNotDependOnHowManyThereAre() {
    NdArray matrix = normal(1, 40, 300);
    NdArray vectors = normal(2, 70, 300);
    NdArray all = vmap(NdArray::matmul, matrix, vectors, 2);
    assertThat(vmap(NdArray::matmul, matrix, vectors.slice(":1"), 2).toDoubleArray())
        .isEqualTo(all.slice(":1").toDoubleArray());
  }

  @Test
  void everyResultIsANewDenseWritableArray() {
    NdArray xs = Nd.arange(0.0, 6.0, 1.0).reshape(3, 2).eval();
    NdArray shared = Nd.ones(2).eval();
    List<NdArray> results =
        Batching.vmap(
            in -> {
              NdArray twice = in.getFirst().mul(2);
              return List.of(in.getFirst(), in.getLast(), twice, twice, twice.slice("::-1"));
            },
            List.of(xs, shared),
            BitSet.valueOf(new long[] {1}));
    for (int i = 0; i < results.size(); i++) {
      assertThat(results.get(i).strides()).containsExactly(16, 8);
      results.get(i).slice("0, 0").assign(100 + i);
    }
    for (int i = 0; i < results.size(); i++) {
      assertThat(results.get(i).greater(99).sum().toLong()).isEqualTo(1);
      assertThat(results.get(i).slice("0, 0").toDouble()).isEqualTo(100 + i);
    }
    assertThat(xs.sum().add(shared.sum()).toDouble()).isEqualTo(17);
  }

  @Test
  void laterWritesToAnArgumentDoNotReachTheResult() {
    NdArray xs = normal(1, 2000, 2);
    NdArray before = xs.add(1).eval();
    NdArray lazy = vmap(NdArray::add, xs, Nd.ones(), 1);
    xs.slice("0").assign(7);
    assertClose(lazy, before);
  }

  @Test
  void noExamplesGiveEmptyResults() {
    NdArray result = vmap(FUNCTIONS.get("solve"), Nd.zeros(0, SIDE, SIDE), Nd.eye(SIDE), 1);
    assertThat(result.shape()).containsExactly(0, SIDE, SIDE);
    assertThat(result.toDoubleArray()).isEmpty();
  }

  @Test
  void takesStructsAndKeepsNumbersWeak() {
    NdArray points =
        points(normal(1, SIDE, SIDE), normal(2, SIDE, SIDE)).reshape(SIDE, SIDE).transpose();
    NdArray scaled = Program.of((p, factor) -> p.field("y").mul(factor)).vmap(0).call(points, 2.0);
    assertThat(scaled.dtype()).isEqualTo(DType.FLOAT32);
    assertClose(scaled, points.field("y").mul(2));
    assertLikeALoop((p, _) -> p.slice("::-1"), points, points, 3);
  }

  @Test
  void anIndexOutsideItsOwnExampleFails() {
    NdArray picked = vmap(NdArray::take, Nd.ones(2, 3), Nd.array(new long[] {3, 0}), 3);
    assertThatThrownBy(picked::eval)
        .isInstanceOf(IndexOutOfBoundsException.class)
        .hasMessageContaining("index 3");
  }

  @Test
  void refusesWhatHasNoCommonFirstAxis() {
    Program lastTwo = Program.of((a, b, c) -> a.add(b).add(c)).vmap(1, 2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lastTwo.call(1, Nd.ones(2), Nd.ones(3)))
        .withMessageContaining("argument 1 has 2 examples, but argument 2 has 3");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lastTwo.call(1, Nd.ones(2), 1))
        .withMessageContaining("argument 2 has no axes");
    long[] deepest = new long[64];
    Arrays.fill(deepest, 1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> vmap((a, _) -> a.reshape(deepest), Nd.ones(2), Nd.ones(), 1))
        .withMessageContaining("64");
  }

  private static NdArray normal(long seed, long... shape) {
    return RandomKey.of(seed).standardNormal(shape).eval();
  }

  /** Where {@code varying} has a bit for each argument that has an axis of examples. */
  private static NdArray vmap(BinaryOperator<NdArray> function, NdArray a, NdArray b, int varying) {
    return Batching.vmap(
            in -> List.of(function.apply(in.getFirst(), in.getLast())),
            List.of(a, b),
            BitSet.valueOf(new long[] {varying}))
        .getFirst();
  }

  private static NdArray loop(BinaryOperator<NdArray> function, NdArray a, NdArray b, int varying) {
    return Nd.stack(
        LongStream.range(0, (varying == 2 ? b : a).shape(0))
            .mapToObj(
                i ->
                    function.apply(
                        varying == 2 ? a : a.slice(Index.at(i)),
                        varying == 1 ? b : b.slice(Index.at(i))))
            .toArray(NdArray[]::new));
  }

  /** An argument that does not vary is the first of its examples. */
  private static void assertLikeALoop(
      BinaryOperator<NdArray> function, NdArray as, NdArray bs, int varying) {
    NdArray a = varying == 2 ? as.slice("0") : as;
    NdArray b = varying == 1 ? bs.slice("0") : bs;
    assertClose(vmap(function, a, b, varying), loop(function, a, b, varying));
  }

  private static void assertClose(NdArray actual, NdArray expected) {
    assertThat(actual.dtype()).isEqualTo(expected.dtype());
    assertThat(actual.shape()).isEqualTo(expected.shape());
    boolean agree =
        actual.dtype().isFloat() || actual.dtype().isComplex()
            ? Nd.allclose(actual, expected, 1e-9, 1e-10)
            : Nd.arrayEqual(actual, expected);
    assertThat(agree).as(() -> actual.format() + " is not " + expected.format()).isTrue();
  }
}
