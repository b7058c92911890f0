package dev.fuselage;

import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.type.DType;

/** A lazy n-d array. */
public sealed interface NdArray permits ArrayHandle {

  /** The type of the elements. */
  DType dtype();

  /** The extent of each axis, in a new array. */
  long[] shape();

  /** The number of axes. */
  int ndim();

  /** The number of elements. */
  long size();

  /** Computes and stores the elements now, if that has not happened yet, and returns this array. */
  NdArray eval();

  /** The kernels that {@link #eval} would run. Nothing is evaluated. */
  Plan explain();

  /** The device that evaluates this array. */
  Device device();

  /** A view of this array that is evaluated on {@code device}, as is whatever is built from it. */
  NdArray on(Device device);
}
