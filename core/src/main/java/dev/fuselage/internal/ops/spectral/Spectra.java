package dev.fuselage.internal.ops.spectral;

import dev.fuselage.Axes;
import dev.fuselage.FftNorm;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.graph.Fourier.Divisor;
import dev.fuselage.internal.graph.Fourier.Kind;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A transform along some axes, as one {@link Fourier} node for each. */
public final class Spectra {
  /** The axis count of the functions that take any number. */
  public static final int ALL_AXES = -1;

  private static final long WHOLE_EXTENT = -1;

  private final int[] axes;
  private final long[] lengths;
  private final Divisor divisor;

  private Spectra(int[] axes, long[] lengths, Divisor divisor) {
    this.axes = axes;
    this.lengths = lengths;
    this.divisor = divisor;
  }

  /**
   * Fills in the axes and lengths that are not chosen, and checks the rest.
   *
   * @param axisCount how many of the last axes are taken if none are chosen; a function of 1 takes
   *     no other number
   */
  public static NdArray transform(
      NdArray array,
      Kind kind,
      int axisCount,
      int @Nullable [] chosenAxes,
      long @Nullable [] chosenLengths,
      FftNorm norm) {
    DType dtype = array.dtype();
    if (!(dtype.isScalar() || dtype.isComplex()) || (kind == Kind.FROM_REAL && dtype.isComplex())) {
      throw new DTypeException(
          (kind == Kind.FROM_REAL ? "a real Fourier transform" : "a Fourier transform")
              + " cannot take an array of "
              + dtype);
    }
    int usualCount =
        axisCount != ALL_AXES
            ? axisCount
            : chosenLengths != null ? chosenLengths.length : array.ndim();
    int[] axes = new int[chosenAxes != null ? chosenAxes.length : usualCount];
    Arrays.setAll(
        axes, i -> Axes.resolve(chosenAxes != null ? chosenAxes[i] : i - usualCount, array.ndim()));
    boolean isReal = kind == Kind.FROM_REAL || kind == Kind.TO_REAL;
    if (axisCount == 1 ? axes.length != 1 : isReal && axes.length == 0) {
      throw new IllegalArgumentException(
          "this transform takes "
              + (axisCount == 1 ? "" : "at least ")
              + "one axis, not "
              + axes.length);
    }
    long[] lengths = lengths(array, kind, axes, chosenLengths, axisCount != 1);
    boolean isForward = kind == Kind.FORWARD || kind == Kind.FROM_REAL;
    Divisor divisor =
        norm == FftNorm.ORTHO
            ? Divisor.ROOT_OF_LENGTH
            : isForward == (norm == FftNorm.FORWARD) ? Divisor.LENGTH : Divisor.ONE;
    return axes.length == 0 ? array.copy() : new Spectra(axes, lengths, divisor).run(array, kind);
  }

  private static long[] lengths(
      NdArray array, Kind kind, int[] axes, long @Nullable [] chosen, boolean takesWholeExtent) {
    if (chosen != null && chosen.length != axes.length) {
      throw new IllegalArgumentException(
          "a transform has " + chosen.length + " lengths for " + axes.length + " axes");
    }
    long[] lengths = new long[axes.length];
    for (int i = 0; i < axes.length; i++) {
      long extent = array.shape(axes[i]);
      if (chosen == null) {
        lengths[i] = kind == Kind.TO_REAL && i == axes.length - 1 ? 2 * (extent - 1) : extent;
      } else {
        lengths[i] = takesWholeExtent && chosen[i] == WHOLE_EXTENT ? extent : chosen[i];
      }
      Frequencies.requirePoints(lengths[i]);
    }
    return lengths;
  }

  /** The last axis is the real one, so it comes first or last. */
  private NdArray run(NdArray array, Kind kind) {
    int last = axes.length - 1;
    NdArray result = array;
    if (kind == Kind.TO_REAL) {
      for (int i = 0; i < last; i++) {
        result = along(i, result, Kind.INVERSE);
      }
      boolean isHalf = result.dtype().equals(DType.FLOAT16);
      result = along(last, result, kind);
      return isHalf ? result.astype(DType.FLOAT16) : result;
    }
    if (kind != Kind.FROM_REAL && !array.dtype().isComplex() && repaysSymmetry()) {
      return bySymmetry(array, kind == Kind.INVERSE);
    }
    for (int i = last; i >= 0; i--) {
      result = along(i, result, kind == Kind.FROM_REAL && i < last ? Kind.FORWARD : kind);
    }
    return result;
  }

  private boolean repaysSymmetry() {
    double points = 1;
    for (long length : lengths) {
      points *= (double) length;
    }
    return points >= Threshold.TRANSFORMED_BY_SYMMETRY.intValue()
        && Arrays.stream(axes).distinct().count() == axes.length;
  }

  /** Half the transform of real input is the conjugate of the rest, at opposite frequencies. */
  private NdArray bySymmetry(NdArray array, boolean isInverse) {
    int last = axes.length - 1;
    NdArray half = run(array, Kind.FROM_REAL);
    NdArray rest = AxisMoves.range(half, axes[last], 1, (lengths[last] + 1) / 2);
    rest = AxisMoves.flip(rest, Axes.of(axes));
    for (int i = 0; i < last; i++) {
      rest = Nd.roll(rest, 1, axes[i]);
    }
    return Nd.concatenate(
        isInverse ? List.of(Nd.conj(half), rest) : List.of(half, Nd.conj(rest)), axes[last]);
  }

  private NdArray along(int position, NdArray array, Kind kind) {
    int axis = axes[position];
    long length = lengths[position];
    boolean isSingle = isSingle(array.dtype());
    DType real = isSingle ? DType.FLOAT32 : DType.FLOAT64;
    DType complex = isSingle ? DType.COMPLEX64 : DType.COMPLEX128;
    NdArray operand =
        fitted(
            array,
            kind == Kind.FROM_REAL ? real : complex,
            axis,
            kind == Kind.TO_REAL ? length / 2 + 1 : length);
    long[] shape = array.shape();
    shape[axis] = kind == Kind.FROM_REAL ? length / 2 + 1 : length;
    return Forms.call(
        kind == Kind.TO_REAL ? real : complex,
        shape,
        new Fourier(kind, axis, divisor),
        List.of(operand));
  }

  private static boolean isSingle(DType dtype) {
    return dtype.equals(DType.COMPLEX64) || (dtype.isFloat() && !dtype.equals(DType.FLOAT64));
  }

  /** Cut, or padded with zeros. */
  private static NdArray fitted(NdArray array, DType dtype, int axis, long extent) {
    if (array.shape(axis) >= extent) {
      return Casts.to(
          array.shape(axis) == extent ? array : AxisMoves.range(array, axis, 0, extent), dtype);
    }
    long[] missing = array.shape();
    missing[axis] = extent - missing[axis];
    return Nd.concatenate(List.of(Casts.to(array, dtype), Nd.zeros(dtype, missing)), axis);
  }
}
