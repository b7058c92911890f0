package dev.fuselage.internal.ops.shape;

import dev.fuselage.Axes;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Joins arrays along an axis, and splits them again. */
public final class Joins {
  private Joins() {}

  public static NdArray concatenate(List<? extends NdArray> arrays, int wantedAxis) {
    if (arrays.isEmpty() || arrays.getFirst().ndim() == 0) {
      throw new IllegalArgumentException(
          "concatenate needs at least one array, and arrays with at least one axis");
    }
    long[] shape = arrays.getFirst().shape();
    int axis = Axes.resolve(wantedAxis, shape.length);
    DType dtype = Arguments.resultType(arrays.toArray());
    List<Forms.Part> parts = new ArrayList<>();
    long end = 0;
    for (NdArray array : arrays) {
      if (array.ndim() != shape.length
          || !Arrays.equals(
              Shapes.reduced(array.shape(), 1L << axis), Shapes.reduced(shape, 1L << axis))) {
        throw new IllegalArgumentException(
            "cannot join along axis "
                + axis
                + ": array 0 has shape "
                + Shapes.format(shape)
                + ", and array "
                + parts.size()
                + " has "
                + Shapes.format(array.shape()));
      }
      long start = end;
      end = Math.addExact(end, array.shape(axis));
      parts.add(
          new Forms.Part(
              whole -> whole.slice(axis, start, array.shape(axis), 1), Casts.to(array, dtype)));
    }
    shape[axis] = end;
    return Forms.assemble(dtype, shape, parts);
  }

  public static NdArray stack(List<? extends NdArray> arrays, int axis) {
    List<NdArray> expanded = new ArrayList<>();
    for (NdArray array : arrays) {
      if (!Arrays.equals(array.shape(), arrays.getFirst().shape())) {
        throw new IllegalArgumentException(
            "cannot stack: array 0 has shape "
                + Shapes.format(arrays.getFirst().shape())
                + ", and array "
                + expanded.size()
                + " has "
                + Shapes.format(array.shape()));
      }
      expanded.add(AxisMoves.expandDims(array, axis));
    }
    return concatenate(expanded, axis);
  }

  /** Joins the innermost lists along the last axis, those around them along the one before. */
  public static NdArray block(List<?> blocks) {
    int depth = 0;
    for (Object item = blocks; item instanceof List<?> list; item = list.getFirst()) {
      if (list.isEmpty() || ++depth > Shapes.MAX_RANK) {
        throw new IllegalArgumentException(
            "a list of blocks cannot be empty, or nested more than " + Shapes.MAX_RANK + " deep");
      }
    }
    return block(blocks, depth);
  }

  private static NdArray block(Object item, int depth) {
    if (item instanceof List<?> != depth > 0) {
      throw new IllegalArgumentException("all blocks must be nested to the same depth");
    }
    if (!(item instanceof List<?> items)) {
      return Arguments.array(item);
    }
    List<NdArray> parts = items.stream().map(part -> block(part, depth - 1)).toList();
    int rank = parts.stream().mapToInt(NdArray::ndim).reduce(depth, Math::max);
    return concatenate(parts.stream().map(part -> AxisMoves.atLeast(rank, part)).toList(), -depth);
  }

  public static List<NdArray> unstack(NdArray array, int axis) {
    NdArray moved = Nd.moveaxis(array, axis, 0);
    return LongStream.range(0, moved.shape(0)).mapToObj(i -> moved.slice(Index.at(i))).toList();
  }

  public static List<NdArray> split(NdArray array, int sections, int axis, boolean equal) {
    long extent = array.shape(axis);
    if (sections < 1 || (equal && extent % sections != 0)) {
      throw new IllegalArgumentException(
          "cannot split "
              + extent
              + " elements into "
              + sections
              + (equal ? " equal parts" : " parts"));
    }
    long[] positions = new long[sections - 1];
    Arrays.setAll(
        positions, i -> (i + 1) * (extent / sections) + Math.min(i + 1, extent % sections));
    return split(array, positions, axis);
  }

  public static List<NdArray> split(NdArray array, long[] positions, int wantedAxis) {
    int axis = Axes.resolve(wantedAxis, array.ndim());
    List<NdArray> parts = new ArrayList<>();
    for (int i = 0; i <= positions.length; i++) {
      parts.add(
          AxisMoves.range(
              array,
              axis,
              i == 0 ? 0 : positions[i - 1],
              i == positions.length ? Long.MAX_VALUE : positions[i]));
    }
    return List.copyOf(parts);
  }
}
