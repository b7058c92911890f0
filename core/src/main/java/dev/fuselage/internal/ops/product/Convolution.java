package dev.fuselage.internal.ops.product;

import dev.fuselage.Axes;
import dev.fuselage.ConvolveMethod;
import dev.fuselage.ConvolveMode;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.List;

/** Convolutions and correlations: which part each mode keeps, and which method computes it. */
public final class Convolution {
  private Convolution() {}

  /** NumPy's convolution of two vectors. */
  public static NdArray of(NdArray a, NdArray b, ConvolveMode mode) {
    return ofVectors(a, b, mode, false);
  }

  /** NumPy's correlation. Where {@code b} is the longer, it takes the middle from the other end. */
  public static NdArray correlation(NdArray a, NdArray b, ConvolveMode mode) {
    return ofVectors(a, Nd.flip(VectorProducts.conjugate(b)), mode, b.size() > a.size());
  }

  /** SciPy's convolution. */
  public static NdArray of(
      NdArray a, NdArray b, ConvolveMode mode, ConvolveMethod method, Axes axes) {
    if (a.ndim() != b.ndim() || a.size() == 0 || b.size() == 0) {
      throw refusal("arrays of one rank that are not empty", a, b);
    }
    long sliding = Subscripts.setOf(axes.resolve(a.ndim()));
    if (mode == ConvolveMode.VALID && !covers(a, b, sliding) && !covers(b, a, sliding)) {
      throw refusal("for its valid part one array that is nowhere shorter than the other", a, b);
    }
    long[] starts = new long[a.ndim()];
    long[] shape = new long[a.ndim()];
    for (int axis = 0; axis < shape.length; axis++) {
      long shorter = Math.min(a.shape(axis), b.shape(axis));
      long longer = Math.max(a.shape(axis), b.shape(axis));
      if (!Shapes.has(sliding, axis) && shorter != 1 && shorter != longer) {
        throw refusal("arrays that broadcast along its other axes", a, b);
      }
      long spare = Shapes.has(sliding, axis) ? shorter - 1 : 0;
      shape[axis] =
          switch (mode) {
            case FULL -> longer + spare;
            case SAME -> a.shape(axis);
            case VALID -> longer - spare;
          };
      starts[axis] = (longer + spare - shape[axis]) / 2;
    }
    return part(a, b, sliding, starts, shape, method);
  }

  /** SciPy's correlation. */
  public static NdArray correlation(
      NdArray a, NdArray b, ConvolveMode mode, ConvolveMethod method, Axes axes) {
    return of(a, AxisMoves.flip(VectorProducts.conjugate(b), axes), mode, method, axes);
  }

  private static NdArray ofVectors(NdArray a, NdArray b, ConvolveMode mode, boolean startsLater) {
    for (NdArray operand : List.of(a, b)) {
      if (operand.ndim() > 1 || operand.size() == 0) {
        throw new IllegalArgumentException(
            "a convolution takes vectors that are not empty, unlike shape "
                + Shapes.format(operand.shape()));
      }
    }
    long spare = Math.min(a.size(), b.size()) - 1;
    long left =
        switch (mode) {
          case FULL -> 0;
          case SAME -> spare;
          case VALID -> 2 * spare;
        };
    long[] start = {(startsLater ? left + 1 : left) / 2};
    long[] shape = {a.size() + b.size() - 1 - left};
    return part(a.ravel(), b.ravel(), 1, start, shape, ConvolveMethod.DIRECT);
  }

  private static NdArray part(
      NdArray a, NdArray b, long sliding, long[] starts, long[] shape, ConvolveMethod method) {
    DType dtype = a.dtype().promote(b.dtype());
    if (dtype instanceof StructType) {
      throw new DTypeException("a convolution takes numbers, not " + dtype);
    }
    Shapes.check(shape, dtype.byteSize());
    DType working = Products.workingType(dtype);
    Overlap overlap =
        Overlap.of(Casts.to(a, working), Casts.to(b, working), sliding, starts, shape);
    if (overlap.slides().isEmpty()) {
      return Casts.to(overlap.signal().mul(overlap.weights()), dtype);
    }
    if (method != ConvolveMethod.DIRECT) {
      FourierConvolution byTransforms = new FourierConvolution(overlap);
      if (method == ConvolveMethod.FFT || ConvolutionCosts.favour(byTransforms, overlap)) {
        return Casts.to(byTransforms.result(), dtype);
      }
    }
    return Casts.to(DirectConvolution.of(overlap), dtype);
  }

  private static boolean covers(NdArray outer, NdArray inner, long axes) {
    boolean covers = true;
    for (int axis = 0; axis < outer.ndim(); axis++) {
      covers &= !Shapes.has(axes, axis) || outer.shape(axis) >= inner.shape(axis);
    }
    return covers;
  }

  private static IllegalArgumentException refusal(String wanted, NdArray a, NdArray b) {
    return new IllegalArgumentException(
        "a convolution takes %s, unlike shapes %s and %s"
            .formatted(wanted, Shapes.format(a.shape()), Shapes.format(b.shape())));
  }
}
