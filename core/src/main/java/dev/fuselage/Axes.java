package dev.fuselage;

import dev.fuselage.error.AxisException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The axes that a reduction runs over, and whether they stay in its result: NumPy's {@code axis}
 * and {@code keepdims} arguments. A negative axis counts from the last.
 *
 * {@snippet :
 * NdArray images = Nd.ones(10, 28, 28);
 * NdArray centred = images.sub(images.mean(Axes.of(1, 2).keepDims()));
 * }
 */
public final class Axes {
  private static final Axes ALL = new Axes(null, false);

  private final int @Nullable [] listed;
  private final boolean keepsDims;

  private Axes(int @Nullable [] listed, boolean keepsDims) {
    this.listed = listed;
    this.keepsDims = keepsDims;
  }

  /** Every axis: NumPy's {@code axis=None}. */
  public static Axes all() {
    return ALL;
  }

  /** These axes, which may be none. */
  public static Axes of(int... axes) {
    return new Axes(axes.clone(), false);
  }

  /** The same axes, left in the result with an extent of 1 so that it broadcasts. */
  public Axes keepDims() {
    return new Axes(listed, true);
  }

  /** Whether the axes stay in the result. */
  public boolean keepsDims() {
    return keepsDims;
  }

  /**
   * The axes of an array with {@code ndim} dimensions, counted from the first, in the order given.
   *
   * @throws IllegalArgumentException if one is out of range or repeated
   */
  public int[] resolve(int ndim) {
    int[] axes = new int[listed == null ? ndim : listed.length];
    long seen = 0;
    for (int i = 0; i < axes.length; i++) {
      axes[i] = listed == null ? i : resolve(listed[i], ndim);
      if ((seen >>> axes[i] & 1) != 0) {
        throw new IllegalArgumentException("axis " + axes[i] + " is repeated in " + this);
      }
      seen |= 1L << axes[i];
    }
    return axes;
  }

  /**
   * One axis of an array with {@code ndim} dimensions, counted from the first.
   *
   * @throws AxisException if it is out of range
   */
  public static int resolve(int axis, int ndim) {
    if (axis < -ndim || axis >= ndim) {
      throw new AxisException("axis " + axis + " is out of bounds for array of dimension " + ndim);
    }
    return axis < 0 ? axis + ndim : axis;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Axes that
        && keepsDims == that.keepsDims
        && Arrays.equals(listed, that.listed);
  }

  @Override
  public int hashCode() {
    return Objects.hash(Arrays.hashCode(listed), keepsDims);
  }

  @Override
  public String toString() {
    return (listed == null ? "all axes" : "axes " + Arrays.toString(listed))
        + (keepsDims ? ", kept" : "");
  }
}
