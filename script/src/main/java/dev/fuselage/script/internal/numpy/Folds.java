package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.type.DType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A ufunc's reductions and scans, with NumPy's options. */
final class Folds {
  /** The common folds, whose {@code initial} may as well come last. */
  private static final List<Ufunc> COMMUTATIVE =
      List.of(Ufunc.ADD, Ufunc.MULTIPLY, Ufunc.MINIMUM, Ufunc.MAXIMUM, Ufunc.FMIN, Ufunc.FMAX);

  private Folds() {}

  /** A reduction with NumPy's {@code dtype}, {@code where}, {@code initial} and {@code out}. */
  static Object reduce(Ufunc ufunc, NdArray array, Axes axes, Args a) {
    NdArray values = array;
    if (isMasked(a)) {
      values = Nd.where(mask(a).broadcastTo(array.shape()), array, neutral(ufunc, a));
    }
    if (!a.has("initial")) {
      return a.into(fold(ufunc, values, axes, a));
    }
    DType dtype = fold(ufunc, Nd.zeros(values.dtype(), 1), Axes.all(), a).dtype();
    NdArray initial = Nd.scalar(dtype, a.operand("initial"));
    if (values.size() == 0) {
      return a.into(Nd.full(values.any(axes).shape(), initial));
    }
    int[] along = axes.resolve(values.ndim());
    if (COMMUTATIVE.contains(ufunc) || along.length != 1) {
      return a.into(ufunc.apply(initial, fold(ufunc, values, axes, a)));
    }
    long[] border = values.shape();
    border[along[0]] = 1;
    return a.into(
        ufunc.reduce(
            Nd.concatenate(List.of(initial.broadcastTo(border), values.astype(dtype)), along[0]),
            axes,
            dtype));
  }

  static boolean isMasked(Args a) {
    return a.has("where") && !a.get("where").equals(true);
  }

  /** The argument {@code where}. */
  static NdArray mask(Args a) {
    NdArray mask =
        a.get("where") instanceof ArrayValue
            ? a.array("where")
            : a.array("where").astype(DType.BOOL);
    DTypeFunctions.requireCast(mask.dtype(), DType.BOOL, "safe");
    return mask;
  }

  static NdArray fold(Ufunc ufunc, NdArray array, Axes axes, Args a) {
    return accumulator(ufunc, a) instanceof DType dtype
        ? ufunc.reduce(array, axes, dtype)
        : ufunc.reduce(array, axes);
  }

  static NdArray accumulate(Ufunc ufunc, NdArray array, int axis, Args a) {
    return accumulator(ufunc, a) instanceof DType dtype
        ? ufunc.accumulate(array, axis, dtype)
        : ufunc.accumulate(array, axis);
  }

  /** {@code dtype}, or else for a sum or a product one that is as wide as {@code out}. */
  static @Nullable DType accumulator(Ufunc ufunc, Args a) {
    if (a.has("dtype")) {
      return a.dtype(DType.FLOAT64);
    }
    boolean widens = a.has("out") && (ufunc.equals(Ufunc.ADD) || ufunc.equals(Ufunc.MULTIPLY));
    return widens
        ? a.array(a.has("x") ? "x" : "a").dtype().promote(ArrayValue.target(a.out()).dtype())
        : null;
  }

  /** What stands in for the elements that {@code where} leaves out. */
  private static NdArray neutral(Ufunc ufunc, Args a) {
    DType dtype = a.array().dtype();
    boolean selects = List.of(Ufunc.MINIMUM, Ufunc.MAXIMUM, Ufunc.FMIN, Ufunc.FMAX).contains(ufunc);
    return Nd.scalar(
        dtype,
        selects && a.has("initial") ? a.operand("initial") : ufunc.reduce(Nd.zeros(dtype, 0)));
  }
}
