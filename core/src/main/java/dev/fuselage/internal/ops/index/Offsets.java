package dev.fuselage.internal.ops.index;

import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lazy int64 arrays of places in a layout, in bytes from its first element. */
public final class Offsets {
  private static final int FEW = Threshold.INDICES_CHECKED_IN_JAVA.intValue();

  private Offsets() {}

  /** The details are the index, the axis and its extent. */
  public record OutOfBounds(boolean unsigned) implements Failure {
    @Override
    public RuntimeException toException(long[] details) {
      String index = unsigned ? Long.toUnsignedString(details[0]) : Long.toString(details[0]);
      return new IndexOutOfBoundsException(
          "index "
              + index
              + " is out of bounds for axis "
              + details[1]
              + " with size "
              + details[2]);
    }
  }

  /** The position that {@code index} names on an axis; a negative one counts from the end. */
  public static long position(long index, int axis, long extent) {
    if (index < -extent || index >= extent) {
      throw new OutOfBounds(false).toException(new long[] {index, axis, extent});
    }
    return index < 0 ? index + extent : index;
  }

  /** The offset of every element of {@code layout}. */
  public static NdArray of(Layout layout) {
    NdArray sum = null;
    for (int axis = 0; axis < layout.rank(); axis++) {
      if (layout.extent(axis) != 1) {
        NdArray steps =
            Forms.positions(Shapes.reduced(layout.shape(), ~(1L << axis))).mul(layout.stride(axis));
        sum = sum == null ? steps : sum.add(steps);
      }
    }
    return sum == null ? Forms.constant(DType.INT64, 0, layout.shape()) : sum;
  }

  /** {@code stride} times the position of each index, which are all checked now. */
  public static NdArray along(NdArray indices, int axis, long extent, long stride) {
    boolean unsigned = indices.dtype() == DType.UINT64;
    NdArray wide = Casts.to(indices, DType.INT64);
    if (!ArrayHandle.of(indices).isSymbolic()) {
      check(indices, axis, extent);
    } else if (extent == 0 && indices.size() > 0) {
      throw new IndexOutOfBoundsException(
          "every index is out of bounds for axis " + axis + " with size 0");
    }
    ScalarFunction scale = Functions.cached(List.of("offset", unsigned), () -> scale(unsigned));
    return Forms.map(
        DType.INT64,
        scale,
        List.of(wide, Constants.of(axis), Constants.of(extent), Constants.of(stride)));
  }

  /** The offsets of the elements that {@code indices} count to in C order. */
  static NdArray flat(NdArray indices, Layout layout) {
    Layout axes = layout.collapsed();
    if (axes.rank() <= 1 || axes.size() == 0) {
      return along(indices, 0, axes.size(), axes.rank() == 0 ? 0 : axes.stride(0));
    }
    List<NdArray> coordinates = unravel(along(indices, 0, axes.size(), 1), axes.shape());
    NdArray sum = coordinates.getFirst().mul(axes.stride(0));
    for (int axis = 1; axis < axes.rank(); axis++) {
      sum = sum.add(coordinates.get(axis).mul(axes.stride(axis)));
    }
    return sum;
  }

  /** The index on each axis of the elements at {@code positions} in C order, which are in range. */
  static List<NdArray> unravel(NdArray positions, long[] shape) {
    List<NdArray> coordinates = new ArrayList<>();
    NdArray rest = positions;
    for (int axis = shape.length - 1; axis > 0; axis--) {
      NdArray quotient = rest.floorDiv(shape[axis]);
      coordinates.addFirst(rest.sub(quotient.mul(shape[axis])));
      rest = quotient;
    }
    coordinates.addFirst(rest);
    return List.copyOf(coordinates);
  }

  private static void check(NdArray indices, int axis, long extent) {
    boolean unsigned = indices.dtype() == DType.UINT64;
    NdArray suspects = indices;
    if (indices.ndim() > 0 && (Forms.unfiltered(indices).isPresent() || indices.size() > FEW)) {
      NdArray outside = indices.less(-extent).logicalOr(indices.greaterEqual(extent));
      if (!outside.any().toBoolean()) {
        return;
      }
      suspects = indices.reshape(-1).slice(Index.at(outside.argmax().toLong()));
    }
    for (long index : suspects.toLongArray()) {
      if (index < (unsigned ? 0 : -extent) || index >= extent) {
        throw new OutOfBounds(unsigned).toException(new long[] {index, axis, extent});
      }
    }
  }

  /**
   * Checks again, since traced indices are unknown and wrapped ones can change before they are
   * read.
   */
  private static ScalarFunction scale(boolean unsigned) {
    return ScalarFunction.of(
        Collections.nCopies(4, ScalarType.I64),
        (f, x) -> {
          Value index = x.get(0);
          Value extent = x.get(2);
          Value position = unsigned ? index : index.lt(0).select(index.add(extent), index);
          Value outside = position.lt(0).or(position.ge(extent));
          f.failIf(outside, new OutOfBounds(unsigned), index, x.get(1), extent);
          return List.of(outside.select(position.like(0), position).mul(x.get(3)));
        });
  }
}
