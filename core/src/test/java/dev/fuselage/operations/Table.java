package dev.fuselage.operations;

import static dev.fuselage.Nd.array;
import static java.util.List.of;

import dev.fuselage.Axes;
import dev.fuselage.BitOrder;
import dev.fuselage.ConvolveMethod;
import dev.fuselage.ConvolveMode;
import dev.fuselage.Distributions;
import dev.fuselage.Fft;
import dev.fuselage.Groups;
import dev.fuselage.Join;
import dev.fuselage.Linalg;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ordered;
import dev.fuselage.PadMode;
import dev.fuselage.RandomKey;
import dev.fuselage.Runs;
import dev.fuselage.Signal;
import dev.fuselage.Special;
import dev.fuselage.Ufunc;
import dev.fuselage.Vec;
import dev.fuselage.function.Action;
import dev.fuselage.function.Function1;
import dev.fuselage.function.Function2;
import dev.fuselage.function.Operator;
import dev.fuselage.function.Ordering;
import dev.fuselage.function.Predicate1;
import dev.fuselage.operations.Row.Verdict;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Every public method that takes arrays and gives or changes arrays. */
final class Table {
  private static final Axes ROWS = Axes.of(1);
  private static final NdArray PICKS = array(new long[] {2, 0, 2});
  private static final NdArray KEYS = array(new long[] {1, 1, 0, 0, 0, 2, 1, 1, 1});
  private static final long[][] WIDTHS = {{2, 1}};
  private static final Operator<Double> BLEND = (a, b) -> a + b + a * b;
  private static final Predicate1<Double> IS_LARGE = a -> a > 0.5;

  private final List<Row> rows = new ArrayList<>();
  private Class<?> owner = Nd.class;

  private Table() {}

  record Point(double x, float y) {}

  static List<Row> rows() {
    Table table = new Table();
    table.elements();
    table.reductions();
    table.shapes();
    table.order();
    table.products();
    table.methods();
    table.ufuncs();
    table.vectors();
    table.linearAlgebra();
    table.signals();
    table.special();
    table.draws();
    return table.rows;
  }

  private void elements() {
    String unary =
        """
        negative positive abs fabs square reciprocal conj sqrt cbrt exp exp2 expm1 log log2 log10
        log1p erf sin cos tan arcsin arccos arctan sinh cosh tanh arcsinh arctanh radians degrees
        sinc""";
    for (Class<?> each : of(NdArray.class, Nd.class)) {
      owner = each;
      smooth(unary, (x, _) -> of(x));
      smooth("arccosh", (x, _) -> of(x.add(1)));
      smooth("angle conj abs sign sinc", (x, y) -> of(complex(x, y)));
      smooth("clip", (x, y) -> of(x, y, 0.7));
      flat("sign floor ceil trunc rint spacing isnan isinf isfinite signbit", (x, _) -> of(x));
      flat("logicalNot invert bitwiseCount", (x, _) -> of(whole(x)));
      flat("stopGradient", (x, _) -> of(x));
      flat("round", (x, _) -> of(x, 1));
      flat("equal notEqual less lessEqual greater greaterEqual", (x, y) -> of(x, y));
      flat("logicalAnd logicalOr logicalXor", (x, y) -> of(x, y));
      flat(
          "bitwiseAnd bitwiseOr bitwiseXor leftShift rightShift", (x, y) -> of(whole(x), whole(y)));
    }
    smooth("array asarray frexp nanToNum", (x, _) -> of(x));
    smooth("add subtract multiply divide remainder fmod power floatPower", (x, y) -> of(x, y));
    smooth("minimum maximum fmin fmax hypot arctan2 logaddexp logaddexp2", (x, y) -> of(x, y));
    smooth("copysign fullLike", (x, y) -> of(x, y.sub(0.5)));
    smooth("nextafter", (x, y) -> of(x, y));
    smooth("ldexp", (x, y) -> of(x, whole(y)));
    smooth("heaviside", (x, y) -> of(x.rint(), y));
    smooth("where", (x, y) -> of(x.less(y), x, y));
    smooth("select", (x, y) -> of(of(x.less(0.3), y.less(0.5)), of(x, y), x.mul(y)));
    smooth("choose", (x, y) -> of(x.rint().astype(DType.INT64), of(x, y)));
    smooth("scalar", (x, _) -> of(DType.FLOAT64, x.sum()));
    smooth("full", (x, _) -> of(new long[] {2, 3, 3}, x));
    smooth("linspace geomspace", (x, y) -> of(x, y, 4L, true));
    flat("floorDivide isclose isin", (x, y) -> of(x, y));
    flat("gcd lcm", (x, y) -> of(whole(x), whole(y)));
    flat("zerosLike onesLike", (x, _) -> of(x));
  }

  private void reductions() {
    smooth("nansum nanprod nanmin nanmax nanmean nanvar nanstd", (x, _) -> of(gappy(x), 1));
    smooth("nancumsum nancumprod nanmedian", (x, _) -> of(gappy(x), 0));
    smooth("ptp median", (x, _) -> of(x, 1));
    smooth("median", (x, _) -> of(x.slice("1:")));
    smooth("average", (x, y) -> of(x, ROWS, y));
    smooth("quantile", (x, y) -> of(x, y.get(0)));
    smooth("quantile", (x, y) -> of(x, 0.4, ROWS, y));
    smooth("nanquantile", (x, _) -> of(gappy(x), 0.3, ROWS));
    flat("nanargmin nanargmax countNonzero", (x, _) -> of(gappy(x), 1));
  }

  private void shapes() {
    smooth("concatenate stack", (x, y) -> of(of(x, y), 1));
    smooth("block", (x, y) -> of(of(of(x, y), of(y, x))));
    smooth("meshgrid meshgridIj", (x, y) -> of((Object) new NdArray[] {x.get(0), y.ravel()}));
    smooth("unstack flip", (x, _) -> of(x, 1));
    smooth("insert", (x, y) -> of(x, PICKS, y, 1));
    smooth("delete", (x, _) -> of(x, PICKS, 1));
    smooth("split arraySplit", (x, _) -> of(x, 3, 1));
    smooth("rot90", (x, _) -> of(x, 1, 0, 1));
    smooth("expandDims", (x, _) -> of(x, new int[] {1}));
    smooth("moveaxis", (x, _) -> of(x, 0, 1));
    smooth("roll repeat diag tril triu pad", (x, _) -> of(x, 1L));
    smooth("repeat", (x, _) -> of(x, PICKS, 0));
    smooth("diag", (x, _) -> of(x.get(0), -1L));
    smooth("tile slidingWindowView", (x, _) -> of(x, new long[] {2, 2}));
    smooth("pad", (x, y) -> of(x, WIDTHS, y.slice(":2, :2")));
    for (PadMode mode : PadMode.values()) {
      smooth("pad", (x, _) -> of(x, WIDTHS, mode));
    }
    smooth("diff unwrap", (x, _) -> of(x.mul(20)));
    smooth("asStrided", (x, _) -> of(x.copy(), new long[] {3, 3}, new long[] {16, 8}));
    smooth("takeAlongAxis", (x, y) -> of(x, Nd.argsort(y), 1));
    smooth("putAlongAxis", (x, y) -> of(x.copy(), y.mul(3).astype(DType.INT64), y, 1));
    flat("packbits unpackbits", (x, _) -> of(x.mul(9).astype(DType.UINT8), 1, BitOrder.BIG));
    flat("unravelIndex", (x, _) -> of(whole(x), new long[] {3, 3}));
    flat("ravelMultiIndex", (x, y) -> of(of(whole(x), whole(y)), new long[] {9, 9}));
    untraced("trimZeros", (x, _) -> of(x, true, true, ROWS));
    untraced("argwhere", (x, _) -> of(x));
    untraced("flatnonzero", (x, _) -> of(x));
  }

  private void order() {
    smooth("sort sortDescending", (x, _) -> of(x, 0));
    smooth("sort", (x, y) -> of(complex(x, y)));
    smooth("partition", (x, _) -> of(x, 1L));
    smooth("topK bottomK", (x, _) -> of(x, 2L, 1));
    smooth("interp", (x, y) -> of(x, Nd.sort(y.get(0)), y.get(1)));
    smooth("interp", (x, y) -> of(x, y.get(0), y.get(1), 0.37));
    smooth("bincount", (x, _) -> of(KEYS, x.ravel(), 3L));
    smooth("bincount", (x, y) -> of(whole(y).ravel(), x.ravel(), 9L));
    smooth("histogram", (x, _) -> of(x, 3L));
    smooth("histogram", (x, y) -> of(x, 3L, 0, 1, y));
    smooth("histogram", (x, y) -> of(x, Nd.sort(y.get(0)), y));
    smooth("histogram2d", (x, y) -> of(x.ravel(), y.ravel(), 2L));
    smooth("histogramdd", (x, y) -> of(of(x.ravel()), of(Nd.linspace(0, 1, 3)), y.ravel()));
    flat("argsort argsortDescending", (x, _) -> of(x, 0));
    flat("lexsort", (x, y) -> of(of(x, y), 1));
    flat("argpartition", (x, _) -> of(x, 1L));
    flat("searchsorted", (x, y) -> of(Nd.sort(x.ravel()), y));
    untraced("unique uniqueAll", (x, _) -> of(x));
    untraced("intersect1d intersect1dAll union1d setdiff1d setxor1d", (x, y) -> of(x, y));
  }

  private void products() {
    smooth("matmul dot outer kron vecdot matvec vecmat cross", (x, y) -> of(x, y));
    smooth("matmul vecdot", (x, y) -> of(complex(x, y), complex(y, x)));
    smooth("tensordot", (x, y) -> of(x, y, 2));
    smooth("einsum", (x, y) -> of("ij,jk,kk->ki", new NdArray[] {x, y, x}));
    smooth("trace norm cov corrcoef", (x, _) -> of(x));
    for (double order : new double[] {1, 3, Double.POSITIVE_INFINITY}) {
      smooth("norm", (x, _) -> of(x.sub(0.5), order, ROWS));
    }
    smooth("cov", (x, y) -> of(x, 1.0, PICKS.add(1), y.get(0)));
    smooth("correlate convolve", (x, y) -> of(x.ravel(), y.get(0), ConvolveMode.SAME));
    smooth("gradient", (x, y) -> of(x, y.get(0).cumsum(), 0, 2));
    smooth("trapezoid", (x, y) -> of(x, y, 0));
    smooth("polyval polyadd polysub polymul polydiv", (x, y) -> of(x.ravel(), y.get(0).add(1)));
    smooth("polyfit", (x, y) -> of(x.ravel(), y.ravel(), 2));
    smooth("polyfitAll", (x, y) -> of(x.ravel(), y.ravel(), 1, x.ravel(), 1e-12));
    smooth("vander", (x, _) -> of(x.get(0), 4L));
    smooth("polyder poly roots", (x, _) -> of(x.get(0)));
    smooth("polyint", (x, y) -> of(x.get(0), y.sum()));
  }

  private void methods() {
    owner = NdArray.class;
    smooth("neg ravel flatten copy diagonal real imag", (x, y) -> of(complex(x, y)));
    smooth("add sub mul div mod pow minimum maximum matmul dot", (x, y) -> of(x, y));
    smooth("sum prod min max mean var std cumsum cumprod", (x, _) -> of(x));
    smooth("sum prod min max mean var std cumsum cumprod", (x, y) -> of(complex(x, y), 0));
    smooth("slice", (x, _) -> of(x, "::-2, 1:"));
    smooth("reshape broadcastTo", (x, _) -> of(x.transpose(), new long[] {1, 3, 3}));
    smooth("transpose squeeze", (x, _) -> of(x.slice("1:2"), new int[0]));
    smooth("swapaxes", (x, _) -> of(x, 0, 1));
    smooth("view astype", (x, _) -> of(x.slice(":, :2").copy(), DType.COMPLEX128));
    smooth("field", (x, _) -> of(points(x), "x"));
    smooth("fields", (x, _) -> of(points(x), new String[] {"x"}));
    smooth("on", (x, _) -> of(x, x.device()));
    smooth("asVec", (x, _) -> of(x.ravel(), Double.class));
    smooth("get", (x, _) -> of(x, new Object[] {PICKS, PICKS}));
    smooth("take", (x, y) -> of(x, whole(y)));
    smooth("set put", (x, y) -> of(x.copy(), PICKS, y.get(0)));
    smooth("set", (x, y) -> of(x.copy(), x.less(0.5), y.sum()));
    smooth("set put", (x, y) -> of(complex(x, y).imag(), PICKS, y.get(0)));
    smooth("assign addAssign subAssign mulAssign divAssign", (x, y) -> of(x.copy(), y.get(0)));
    flat("floorDiv", (x, y) -> of(x, y));
    flat("argmin argmax any all", (x, _) -> of(x, 1));
    untraced("eval nonzero", (x, _) -> of(x));
    untraced("copyTo", (x, _) -> of(x, new double[9]));
  }

  private void ufuncs() {
    owner = Ufunc.class;
    Ufunc decay = Ufunc.of((Double a, Double b) -> Math.sin(a) * b + b);
    for (Ufunc ufunc : of(Ufunc.ADD, Ufunc.MAXIMUM, Ufunc.SUBTRACT, decay)) {
      smooth("reduce accumulate", (x, _) -> of(ufunc, x, 1));
      smooth("reduceat", (x, _) -> of(ufunc, x.ravel(), new long[] {0, 4, 2, 7}, 0));
      smooth("at", (x, y) -> of(ufunc, x.copy(), PICKS, new Object[] {y}));
    }
    smooth("at", (x, _) -> of(Ufunc.SIN, x.copy(), PICKS, new Object[0]));
    smooth("outer", (x, y) -> of(decay, x, y));
    smooth("apply", (x, y) -> of(decay, new Object[] {x, y}));
    smooth("applyInto", (x, y) -> of(decay, Nd.zeros(3, 3), new Object[] {x, y}));
  }

  private void vectors() {
    owner = Vec.class;
    Function1<Double, Double> wave = a -> Math.sin(9 * a);
    Function2<Double, Double, Double> product = (a, b) -> a * b;
    Vec<Long> keys = KEYS.asVec(Long.class);
    smooth("toNdArray reverse copy sort ordered", (x, _) -> of(vec(x)));
    smooth("slice", (x, _) -> of(vec(x), 2L, 5L));
    smooth("gather", (x, _) -> of(vec(x), keys));
    smooth("concat assign swap sortBy", (x, y) -> of(vec(x), vec(y)));
    smooth("set", (x, _) -> of(vec(x), 2L, 0.5));
    smooth("fill", (x, _) -> of(vec(x), 0.5));
    smooth("scatter", (x, y) -> of(vec(x), keys, vec(y), BLEND));
    smooth("map sortBy", (x, _) -> of(vec(x), wave));
    smooth("zip", (x, y) -> of(vec(x), vec(y), product));
    smooth("adjacentDifference scan", (x, _) -> of(vec(x), BLEND));
    smooth("reduceLazily exclusiveScan", (x, _) -> of(vec(x), 0.5, BLEND));
    smooth("reduceLazily", (x, _) -> of(vec(x).filter(IS_LARGE), 0.5, BLEND));
    smooth("topK bottomK", (x, _) -> of(vec(x), 3L));
    smooth("topK bottomK", (x, _) -> of(vec(x), 3L, wave));
    smooth("join", (x, y) -> of(vec(x), vec(y), keys, keys.reverse()));
    smooth("partition", (x, _) -> of(vec(x), IS_LARGE));
    smooth("sort", (x, _) -> of(vec(x), (Ordering<Double>) (a, b) -> Double.compare(b, a)));
    smooth("filter", (x, _) -> of(vec(x), KEYS.equal(1).asVec(Boolean.class)));
    untraced("filter", (x, _) -> of(vec(x), IS_LARGE));
    untraced("eval runs groups toList", (x, _) -> of(vec(x)));
    untraced("forEach", (x, _) -> of(vec(x), (Action<Double>) _ -> {}));

    owner = Ordered.class;
    smooth("sort", (x, _) -> of(vec(x).ordered()));
    smooth("merge", (x, y) -> of(vec(x).sort().ordered(), vec(y).sort()));
    flat("argsort", (x, _) -> of(vec(x).ordered()));
    flat(
        "lowerBound upperBound contains mergeOrder",
        (x, y) -> of(vec(x).sort().ordered(), vec(y).sort()));

    owner = Runs.class;
    smooth("first", (x, _) -> of(keys.runs(), vec(x)));
    smooth("reduce scan", (x, _) -> of(keys.runs(), vec(x), BLEND));
    smooth("exclusiveScan", (x, y) -> of(vec(y.rint()).runs(), vec(x), 0.5, BLEND));

    owner = Groups.class;
    smooth("reduce", (x, _) -> of(keys.groups(), vec(x), BLEND));
    smooth("reduce", (x, _) -> of(keys.groups(), vec(x), (Operator<Double>) Math::max));
    smooth("collect", (x, _) -> of(keys.groups(), vec(x)));

    owner = Join.class;
    smooth("map", (x, y) -> of(vec(x).join(vec(y), keys, keys), product));
    smooth("keepingLeft", (x, y) -> of(vec(x).join(vec(y), keys, keys.map(k -> k + 1)), 0.5));
  }

  private void linearAlgebra() {
    owner = Linalg.class;
    smooth("solve lstsq tensorsolve", (x, y) -> of(regular(x), y.get(0)));
    smooth("solveTriangular", (x, y) -> of(regular(x), y, Linalg.Triangle.UPPER));
    smooth("inv det slogdet lu expm pinv cond matrixNorm nuclearNorm", (x, _) -> of(regular(x)));
    smooth("qr completeQr qrTriangle svdvals svd thinSvd", (x, _) -> of(regular(x)));
    smooth("cholesky choleskyFactor eigvalsh eigh eigvals", (x, _) -> of(positive(x)));
    smooth("eig", (x, _) -> of(positive(x)));
    smooth("vectorNorm", (x, _) -> of(x, 1.5, Axes.all()));
    smooth("matrixPower", (x, _) -> of(regular(x), -3L));
    smooth("multiDot", (x, y) -> of((Object) new NdArray[] {x, y, x}));
    smooth("tensorinv", (x, _) -> of(regular(x), 1));
    flat("matrixRank", (x, _) -> of(x));
    noRule("rawQr", (x, _) -> of(x));

    owner = Linalg.Lu.class;
    smooth("solve", (x, y) -> of(Linalg.lu(regular(x)), y));
    owner = Linalg.Cholesky.class;
    smooth("solve", (x, y) -> of(Linalg.choleskyFactor(positive(x)), y));
    owner = Linalg.Qr.class;
    smooth("solve", (x, y) -> of(Linalg.qr(regular(x)), y));
  }

  private void signals() {
    owner = Fft.class;
    smooth("rfft ihfft rfft2 rfftn fftshift ifftshift", (x, _) -> of(x));
    smooth("fft ifft irfft hfft fft2 ifft2 irfft2 fftn ifftn irfftn", (x, y) -> of(complex(x, y)));

    owner = Signal.class;
    for (ConvolveMethod method : of(ConvolveMethod.DIRECT, ConvolveMethod.FFT)) {
      smooth("convolve correlate", (x, y) -> of(x, y.slice("1:"), ConvolveMode.FULL, method));
    }
    smooth("lfilter", (x, y) -> of(y.get(0), stable(y), x, 1, y.slice(":, :2")));
    smooth("lfilterZi", (x, y) -> of(x.get(0), stable(y)));
    smooth("sosfilt", (x, y) -> of(Nd.concatenate(y.get(0), stable(y)).reshape(1, 6), x));
    smooth("filtfilt", (x, y) -> of(y.get(0), stable(y), x.ravel(), 0, 2L));
    smooth("ewma", (x, _) -> of(x, 0.3));
  }

  private void special() {
    owner = Special.class;
    smooth("erf erfc erfcx erfinv erfcinv ndtr ndtri logNdtr", (x, _) -> of(x));
    smooth("gamma gammaln loggamma digamma expit logExpit logit entr i0 i0e", (x, _) -> of(x));
    smooth("beta betaln xlogy xlog1py", (x, y) -> of(x, y));
    smooth("gammainc gammaincc gammaincinv gammainccinv", (x, _) -> of(1.5, x));
    smooth("betainc betaincc betaincinv betainccinv", (x, _) -> of(1.5, 2.5, x));
    smooth("softmax logSoftmax logsumexp", (x, _) -> of(x, 1));
    smooth("logsumexp signedLogsumexp", (x, y) -> of(x, ROWS, y));
    flat("gammasgn", (x, _) -> of(x));
  }

  private void draws() {
    owner = Distributions.class;
    RandomKey key = RandomKey.of(5);
    long[] shape = {3, 3};
    smooth(
        "uniform normal lognormal gumbel laplace logistic", (x, y) -> of(key, x, y.add(1), shape));
    smooth("exponential pareto power rayleigh weibull", (x, _) -> of(key, x.add(1), shape));
    smooth("triangular", (x, y) -> of(key, x.neg(), y, x.add(1), shape));
    noRule("wald vonmises", (x, y) -> of(key, x, y, shape));
    smooth("multivariateNormal", (x, y) -> of(key, y.get(0), positive(x), shape));
    smooth("permutation permuted shuffle", (x, _) -> of(key, x.copy()));
    smooth("choice", (x, _) -> of(key, x, shape));
    implicit("standardGamma chisquare standardT", (x, _) -> of(key, x, shape));
    implicit("dirichlet", (x, _) -> of(key, x.get(0), shape));
    implicit("gamma beta f", (x, y) -> of(key, x.add(1), y.add(1), shape));
    noRule("noncentralChisquare", (x, y) -> of(key, x, y, shape));
    noRule("noncentralF", (x, y) -> of(key, x, y, x, shape));
    flat("integers", (x, y) -> of(key, whole(x), whole(y).add(9), shape));
    flat("binomial negativeBinomial", (x, _) -> of(key, 5, x, shape));
    flat("geometric poisson logseries", (x, _) -> of(key, x, shape));
    flat("zipf", (x, _) -> of(key, x.add(2), shape));
    flat("hypergeometric", (x, y) -> of(key, whole(x).add(2), whole(y), 2, shape));
    flat("multinomial", (x, _) -> of(key, 5, x.get(0).div(3), shape));
    flat("multivariateHypergeometric", (x, _) -> of(key, whole(x.get(0)).add(1), 2L, shape));
  }

  private void smooth(String names, BiFunction<NdArray, NdArray, List<?>> arguments) {
    add(Verdict.DIFFERENTIABLE, names, arguments);
  }

  private void flat(String names, BiFunction<NdArray, NdArray, List<?>> arguments) {
    add(Verdict.CONSTANT, names, arguments);
  }

  private void implicit(String names, BiFunction<NdArray, NdArray, List<?>> arguments) {
    add(Verdict.IMPLICIT, names, arguments);
  }

  private void noRule(String names, BiFunction<NdArray, NdArray, List<?>> arguments) {
    add(Verdict.NO_RULE, names, arguments);
  }

  private void untraced(String names, BiFunction<NdArray, NdArray, List<?>> arguments) {
    add(Verdict.NOT_TRACED, names, arguments);
  }

  private void add(Verdict verdict, String names, BiFunction<NdArray, NdArray, List<?>> arguments) {
    rows.add(new Row(verdict, owner, of(names.split("\\s+")), arguments));
  }

  private static NdArray complex(NdArray real, NdArray imag) {
    return real.add(imag.mul(new Complex(0, 1)));
  }

  private static NdArray whole(NdArray x) {
    return x.mul(9).astype(DType.INT64);
  }

  /** With NaN along the diagonal. */
  private static NdArray gappy(NdArray x) {
    return x.add(Nd.where(Nd.eye(3), Double.NaN, 0));
  }

  private static NdArray regular(NdArray x) {
    return x.add(Nd.diag(array(new double[] {2, 4, 6}), 0));
  }

  private static NdArray positive(NdArray x) {
    return regular(x.add(x.transpose()));
  }

  /** The feedback of a filter. */
  private static NdArray stable(NdArray y) {
    return y.get(1).add(array(new double[] {2, 0, 0}));
  }

  private static Vec<Double> vec(NdArray x) {
    return x.flatten().asVec(Double.class);
  }

  private static NdArray points(NdArray x) {
    return vec(x).map(a -> new Point(a * a, 1)).toNdArray();
  }
}
