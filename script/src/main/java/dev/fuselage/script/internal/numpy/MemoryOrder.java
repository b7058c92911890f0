package dev.fuselage.script.internal.numpy;

import dev.fuselage.NdArray;
import dev.fuselage.Order;
import dev.fuselage.script.internal.error.ErrorClass;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** NumPy's {@code order}: C, Fortran, whichever of them an array is in, or its own. */
enum MemoryOrder {
  C,
  F,
  A,
  K;

  /** The elements on one axis. As in NumPy, it is a view only if they lie together. */
  NdArray ravel(NdArray array) {
    NdArray ordered = this == C ? array : array.transpose(axes(array));
    return (isContiguous(ordered) ? ordered : ordered.copy()).ravel();
  }

  NdArray reshape(NdArray array, long[] shape) {
    if (this == K) {
      throw ErrorClass.VALUE.error("order 'K' is not permitted for reshaping");
    }
    return array.reshape(isFortran(array) ? Order.F : Order.C, shape);
  }

  /** The array itself if it is laid out in this order, or else a copy that is. */
  NdArray arrange(NdArray array) {
    if (this == C) {
      return isContiguous(array) ? array : array.copy();
    }
    return this == F && !isContiguous(array.transpose()) ? copy(array) : array;
  }

  /** A copy. Like any computed array it is in C order, unless F or A asks for Fortran's. */
  NdArray copy(NdArray array) {
    return isFortran(array) ? array.transpose().copy().transpose() : array.copy();
  }

  /** The axes from the slowest to the fastest. */
  private int[] axes(NdArray array) {
    int rank = array.ndim();
    long[] strides = array.strides();
    if (this != K) {
      boolean reversed = isFortran(array);
      return IntStream.range(0, rank).map(axis -> reversed ? rank - 1 - axis : axis).toArray();
    }
    // An axis that is broadcast has no place in memory, so it stays where it is.
    int[] order = IntStream.range(0, rank).toArray();
    int[] stored = Arrays.stream(order).filter(axis -> strides[axis] != 0).toArray();
    List<Integer> sorted =
        Arrays.stream(stored)
            .boxed()
            .sorted(Comparator.comparingLong(axis -> -Math.abs(strides[axis])))
            .toList();
    for (int i = 0; i < stored.length; i++) {
      order[stored[i]] = sorted.get(i);
    }
    return order;
  }

  boolean isFortran(NdArray array) {
    return this == F || (this == A && !isContiguous(array) && isContiguous(array.transpose()));
  }

  static boolean isContiguous(NdArray array) {
    long[] strides = array.strides();
    long expected = array.dtype().byteSize();
    for (int axis = array.ndim() - 1; axis >= 0 && array.size() > 0; axis--) {
      if (array.shape(axis) != 1 && strides[axis] != expected) {
        return false;
      }
      expected *= array.shape(axis);
    }
    return true;
  }
}
