package dev.fuselage.internal.ops;

import dev.fuselage.Axes;
import dev.fuselage.ConvolveMode;
import dev.fuselage.Index;
import dev.fuselage.Linalg;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.shape.Edits;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.List;

/** Polynomials as vectors of coefficients, with the highest power first. */
public final class Polynomials {
  private Polynomials() {}

  public static NdArray valueAt(NdArray coefficients, Object x) {
    if (coefficients.ndim() == 0) {
      throw new DTypeException("the coefficients must be a sequence, not one number");
    }
    NdArray points = Nd.asarray(x);
    NdArray value = Nd.zerosLike(points);
    for (long i = 0; i < coefficients.shape(0); i++) {
      value = value.mul(points).add(coefficients.slice(Index.at(i)));
    }
    return value;
  }

  /** A row for each point, of its powers from 0 up. */
  public static NdArray powers(NdArray x, long count) {
    if (x.ndim() != 1 || count < 0) {
      throw new IllegalArgumentException(
          "a Vandermonde matrix takes a vector and a number of columns, not shape %s and %d"
              .formatted(Shapes.format(x.shape()), count));
    }
    NdArray column = Casts.to(x, x.dtype().promote(DType.INT64)).reshape(x.size(), 1);
    return Nd.where(Forms.positions(count).equal(0), 1, column).cumprod(1);
  }

  public static NdArray derivative(NdArray coefficients) {
    NdArray p = vector(coefficients);
    return p.slice(":-1").mul(Nd.arange(p.size() - 1, 0, -1));
  }

  public static NdArray integral(NdArray coefficients, Object constant) {
    NdArray p = vector(coefficients);
    return Nd.concatenate(p.div(Nd.arange(p.size(), 0, -1)), Nd.asarray(constant).reshape(1));
  }

  /** Applies a function to the coefficients of each power. */
  public static NdArray combine(Ufunc function, NdArray a, NdArray b) {
    long length = Math.max(a.size(), b.size());
    return function.apply(lengthened(vector(a), length), lengthened(vector(b), length));
  }

  public static NdArray product(NdArray a, NdArray b) {
    return Nd.convolve(trimmed(a), trimmed(b), ConvolveMode.FULL);
  }

  /**
   * Long division. Unless traced, the remainder loses leading coefficients that are nearly zero.
   */
  public static List<NdArray> divide(NdArray dividend, NdArray divisor) {
    DType dtype = Nd.resultType(dividend, divisor, 0.0);
    NdArray rest = vector(dividend).astype(dtype);
    NdArray by = vector(divisor).astype(dtype);
    NdArray quotient = Nd.zeros(dtype, Math.max(rest.size() - by.size() + 1, 1));
    for (long i = 0; i + by.size() <= rest.size(); i++) {
      quotient.set(i, rest.get(i).div(by.get(0)));
      rest.slice(Index.range(i, i + by.size())).subAssign(by.mul(quotient.get(i)));
    }
    if (ArrayHandle.of(rest).isSymbolic()) {
      long length = Math.max(by.size() - 1, 1);
      return List.of(quotient, rest.slice(Index.from(-length)));
    }
    NdArray matters = Nd.isclose(rest, 0).logicalNot();
    long first = matters.any().toBoolean() ? matters.argmax().toLong() : rest.size() - 1;
    return List.of(quotient, rest.slice(Index.from(first)));
  }

  /** It is real if the roots come in conjugate pairs. */
  public static NdArray withRoots(NdArray roots) {
    NdArray zeros = roots.ndim() == 2 ? Linalg.eigvals(roots) : vector(roots);
    DType dtype =
        zeros.dtype() == DType.FLOAT32 || zeros.dtype().isComplex() ? zeros.dtype() : DType.FLOAT64;
    NdArray none = Nd.zeros(dtype, 1);
    NdArray p = Nd.ones(dtype, 1);
    for (long i = 0; i < zeros.size(); i++) {
      p = Nd.concatenate(p, none).sub(Nd.concatenate(none, p.mul(zeros.get(i))));
    }
    boolean isReal =
        dtype.isComplex()
            && !ArrayHandle.of(zeros).isSymbolic()
            && Nd.arrayEqual(Nd.sort(zeros), Nd.sort(zeros.conj()));
    return isReal ? p.real().copy() : p;
  }

  /** The eigenvalues of the companion matrix, and a zero for each at the end. */
  public static NdArray roots(NdArray coefficients) {
    NdArray p = trimmed(coefficients);
    boolean isKnown = !ArrayHandle.of(p).isSymbolic();
    NdArray core = isKnown ? Edits.trimZeros(p, false, true, Axes.all()) : p;
    long degree = core.size() - 1;
    if (degree < 1) {
      return Nd.zeros(p.size() - 1);
    }
    NdArray top = core.slice("1:").astype(Nd.resultType(p, 0.0)).neg().div(core.get(0));
    NdArray companion =
        Nd.concatenate(top.reshape(1, degree), Nd.eye(top.dtype(), degree - 1, degree, 0));
    NdArray roots = Linalg.eigvals(companion);
    if (isKnown && !p.dtype().isComplex() && !roots.imag().any().toBoolean()) {
      roots = roots.real();
    }
    return Nd.concatenate(roots, Nd.zeros(roots.dtype(), p.size() - core.size()));
  }

  /** Without leading zeros, unless they are traced, or the only one of the zero polynomial. */
  private static NdArray trimmed(NdArray coefficients) {
    NdArray p = vector(coefficients);
    if (!ArrayHandle.of(p).isSymbolic()) {
      p = Edits.trimZeros(p, true, false, Axes.all());
    }
    return p.size() == 0 ? Nd.zeros(p.dtype(), 1) : p;
  }

  private static NdArray lengthened(NdArray p, long length) {
    return Nd.concatenate(Nd.zeros(p.dtype(), length - p.size()), p);
  }

  private static NdArray vector(NdArray coefficients) {
    if (coefficients.ndim() > 1) {
      throw new IllegalArgumentException(
          "coefficients must have one axis, not the shape " + Shapes.format(coefficients.shape()));
    }
    return coefficients.ravel();
  }
}
