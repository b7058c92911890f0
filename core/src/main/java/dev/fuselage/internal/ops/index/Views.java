package dev.fuselage.internal.ops.index;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Order;
import dev.fuselage.Side;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Wraps;
import dev.fuselage.internal.memory.Batch;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Other arrangements of an array's elements that share its storage. */
public final class Views {
  private Views() {}

  /** One extent may be -1. It is a lazy copy where strides cannot describe the result. */
  public static NdArray reshape(NdArray array, Order order, long... wanted) {
    long[] shape = complete(wanted, array);
    if (order == Order.F) {
      long[] reversed = new long[shape.length];
      Arrays.setAll(reversed, axis -> shape[shape.length - 1 - axis]);
      return transpose(reshape(transpose(array), Order.C, reversed));
    }
    ArrayHandle handle = ArrayHandle.of(array);
    Layout dense = Layout.dense(shape, array.dtype().byteSize());
    Layout layout =
        handle.layout().isDense(array.dtype().byteSize())
            ? dense.shifted(handle.layout().offset())
            : handle.layout().reshape(shape);
    return layout != null ? handle.view(layout) : Casts.copy(array, array.dtype()).view(dense);
  }

  /** Axis {@code i} of the result is {@code axes[i]}; with none given, they are reversed. */
  public static NdArray transpose(NdArray array, int... axes) {
    int rank = array.ndim();
    if (axes.length != 0 && axes.length != rank) {
      throw new IllegalArgumentException(
          "axes " + Arrays.toString(axes) + " do not match an array of dimension " + rank);
    }
    int[] order = axes.length == 0 ? new int[rank] : Axes.of(axes).resolve(rank);
    if (axes.length == 0) {
      for (int axis = 0; axis < rank; axis++) {
        order[axis] = rank - 1 - axis;
      }
    }
    ArrayHandle handle = ArrayHandle.of(array);
    return handle.view(handle.layout().permute(order));
  }

  /** A read-only view that repeats the elements. */
  public static NdArray broadcastTo(NdArray array, long... shape) {
    ArrayHandle handle = ArrayHandle.of(array);
    Shapes.check(shape, array.dtype().byteSize());
    return handle.view(handle.layout().broadcastTo(shape.clone())).readOnly();
  }

  /** The same bytes as another dtype; one of another size changes the last axis. */
  public static NdArray reinterpret(NdArray array, DType dtype) {
    ArrayHandle handle = ArrayHandle.of(array);
    Layout layout = handle.layout();
    long itemSize = array.dtype().byteSize();
    if (itemSize == dtype.byteSize()) {
      return handle.view(dtype, layout);
    }
    int last = layout.rank() - 1;
    if (last < 0
        || dtype.byteSize() == 0
        || layout.extent(last) * itemSize % dtype.byteSize() != 0
        || (layout.size() > 0 && layout.extent(last) > 1 && layout.stride(last) != itemSize)) {
      throw new IllegalArgumentException(
          "cannot view "
              + array
              + " as "
              + dtype
              + ": its last axis must be contiguous, and hold a whole number of them");
    }
    long[] shape = layout.shape().clone();
    long[] strides = layout.strides().clone();
    shape[last] = shape[last] * itemSize / dtype.byteSize();
    strides[last] = dtype.byteSize();
    return handle.view(dtype, new Layout(shape, strides, layout.offset()));
  }

  /** Any steps through the array's storage. It is read-only where elements may overlap. */
  public static NdArray strided(NdArray array, long[] shape, long[] strides) {
    long itemSize = array.dtype().byteSize();
    Shapes.check(shape, itemSize);
    double reach = 0;
    for (int axis = 0; axis < Math.min(shape.length, strides.length); axis++) {
      reach += Math.abs((double) strides[axis]) * (double) Math.max(shape[axis] - 1, 1);
    }
    // Short of this no offset overflows, so the view's own check of its bounds is sound.
    if (shape.length != strides.length || reach > 0x1p61) {
      throw new IllegalArgumentException(
          "the strides %s do not suit shape %s"
              .formatted(Shapes.format(strides), Shapes.format(shape)));
    }
    ArrayHandle handle = ArrayHandle.of(array);
    Layout layout = new Layout(shape.clone(), strides.clone(), handle.layout().offset());
    // The storage of a wrapped segment or buffer may be all of a Java array that it is part of.
    if (handle.wrapsMemory() && !spans(handle.layout(), layout)) {
      throw new IllegalArgumentException(
          "shape %s with the strides %s reaches outside the wrapped memory of an array of shape %s"
              .formatted(
                  Shapes.format(shape), Shapes.format(strides), Shapes.format(array.shape())));
    }
    ArrayHandle view = handle.view(layout);
    return mayOverlap(layout, itemSize) ? view.readOnly() : view;
  }

  private static boolean spans(Layout outer, Layout inner) {
    return inner.size() == 0
        || (outer.size() > 0
            && inner.lowest() >= outer.lowest()
            && inner.highest() <= outer.highest());
  }

  /** False if each axis steps past all that the axes with shorter strides cover. */
  public static boolean mayOverlap(Layout layout, long itemSize) {
    List<Integer> axes =
        IntStream.range(0, layout.rank())
            .filter(axis -> layout.extent(axis) > 1)
            .boxed()
            .sorted(Comparator.comparingLong(axis -> Math.abs(layout.stride(axis))))
            .toList();
    long covered = itemSize;
    for (int axis : axes) {
      if (Math.abs(layout.stride(axis)) < covered) {
        return layout.size() > 0;
      }
      covered += Math.abs(layout.stride(axis)) * (layout.extent(axis) - 1);
    }
    return false;
  }

  /** Whether the bytes from the lowest to the highest element of each have any in common. */
  public static boolean mayShareMemory(NdArray a, NdArray b) {
    ArrayHandle first = ArrayHandle.of(a);
    ArrayHandle second = ArrayHandle.of(b);
    if (a.size() == 0 || b.size() == 0 || !first.sharesStorageWith(b)) {
      return false;
    }
    // Two wraps of the same memory may count their offsets from different places.
    return Wraps.overlapApart(a, b)
        || (first.layout().lowest() < second.layout().highest() + b.dtype().byteSize()
            && second.layout().lowest() < first.layout().highest() + a.dtype().byteSize());
  }

  /** Whether some element of each has a byte in common. */
  public static boolean sharesMemory(NdArray a, NdArray b) {
    if (!mayShareMemory(a, b)) {
      return false;
    }
    if (Wraps.overlapApart(a, b)) {
      throw new UnsupportedOperationException(
          "whether two separate wraps share memory is not known exactly; ask whether they may");
    }
    NdArray starts = Nd.sort(startsOf(a));
    NdArray others = startsOf(b);
    NdArray begun = Nd.searchsorted(starts, others.add(b.dtype().byteSize()), Side.LEFT);
    NdArray ended = Nd.searchsorted(starts, others.sub(a.dtype().byteSize()), Side.RIGHT);
    return begun.greater(ended).any().toBoolean();
  }

  private static NdArray startsOf(NdArray array) {
    Layout layout = ArrayHandle.of(array).layout();
    return Offsets.of(layout.withoutRepeats()).add(layout.offset()).ravel();
  }

  /** The shape that all of these broadcast to. */
  public static long[] broadcastShapes(long[]... shapes) {
    long[] common = {};
    for (long[] shape : shapes) {
      Shapes.check(shape, 1);
      common = Shapes.broadcast(common, shape);
    }
    return common.clone();
  }

  /** Where in its storage the element at {@code index} lies. */
  public static long offsetOf(NdArray array, long... index) {
    Layout layout = ArrayHandle.of(array).layout();
    if (index.length != layout.rank()) {
      throw new IndexOutOfBoundsException(
          "an element of an array of shape "
              + Shapes.format(layout.shape())
              + " takes "
              + layout.rank()
              + " indices, not "
              + index.length);
    }
    long offset = layout.offset();
    for (int axis = 0; axis < index.length; axis++) {
      offset += Offsets.position(index[axis], axis, layout.extent(axis)) * layout.stride(axis);
    }
    return offset;
  }

  /** Where in its storage the element at a position in C order lies. */
  public static long offsetOfFlat(NdArray array, long position) {
    Layout layout = ArrayHandle.of(array).layout();
    long checked = Offsets.position(position, 0, layout.size());
    return new Batch(layout, 0).offsetOf(checked);
  }

  private static long[] complete(long[] wanted, NdArray array) {
    long[] shape = wanted.clone();
    int unknown = -1;
    for (int axis = 0; axis < shape.length; axis++) {
      if (shape[axis] == -1) {
        if (unknown >= 0) {
          throw new IllegalArgumentException(
              "only one extent can be -1 in " + Shapes.format(wanted));
        }
        unknown = axis;
        shape[axis] = 1;
      }
    }
    Shapes.check(shape, array.dtype().byteSize());
    long known = Shapes.size(shape);
    if (unknown < 0 ? known != array.size() : known == 0 || array.size() % known != 0) {
      throw new IllegalArgumentException(
          "cannot reshape array of size " + array.size() + " into shape " + Shapes.format(wanted));
    }
    if (unknown >= 0) {
      shape[unknown] = array.size() / known;
    }
    return shape;
  }
}
