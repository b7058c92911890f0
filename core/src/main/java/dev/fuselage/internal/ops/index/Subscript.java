package dev.fuselage.internal.ops.index;

import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key applied to a layout. Slices, positions and new axes leave a strided rest. Arrays pick
 * places on the other axes, and their common shape goes where NumPy puts it: in their place if they
 * stand together in the key, or else first.
 */
final class Subscript {
  private final Layout source;
  private final long[] shape;
  private final long[] strides;
  private List<Pick> picks = List.of();
  private int rank;
  private long offset;

  /** The next axis of the source. */
  private int axis;

  /** The axis of the rest before which the picks go. */
  private int place = -1;

  /** An integer array or a mask, and the first axis that it indexes. */
  private record Pick(NdArray indices, int axis) {}

  /** All the elements that a mask chooses among. Its own axes start at {@code axis}. */
  record Candidates(NdArray mask, Layout layout, int axis) {}

  Subscript(Layout source, List<?> entries) {
    this.source = source;
    this.offset = source.offset();
    int unnamed = source.rank() - axesNamed(entries);
    int restRank = unnamed + axesGiven(entries);
    if (restRank > Shapes.MAX_RANK) {
      throw new IndexOutOfBoundsException(
          "an index cannot give more than " + Shapes.MAX_RANK + " dimensions");
    }
    this.shape = new long[restRank];
    this.strides = new long[restRank];
    boolean previousPicks = false;
    // Every slice of a loop of small steps comes by here, and a pattern switch is slow until
    // compiled.
    for (int i = 0; i < entries.size(); i++) {
      Object entry = entries.get(i);
      boolean isPick = entry instanceof NdArray || entry instanceof Index.Position;
      if (isPick && !previousPicks) {
        place = place < 0 ? rank : 0;
      }
      previousPicks = isPick;
      if (entry instanceof Index.Position index) {
        offset +=
            Offsets.position(index.position(), axis, source.extent(axis)) * source.stride(axis);
        axis++;
      } else if (entry instanceof Index.Slice slice) {
        slice(slice);
      } else if (entry == Index.Marker.NEW_AXIS) {
        append(1, 0);
      } else if (entry == Index.Marker.ELLIPSIS) {
        keep(unnamed);
      } else {
        picks = Lists.concat(picks, List.of(new Pick((NdArray) entry, axis)));
        axis += width((NdArray) entry);
      }
    }
    keep(source.rank() - axis);
  }

  /** Whether the key has no arrays, so that its result is the view {@link #rest}. */
  boolean isBasic() {
    return picks.isEmpty();
  }

  /** The axes that no array indexes. */
  Layout rest() {
    return new Layout(shape, strides, offset);
  }

  /** The candidates of a traced mask, if that is the key's only array. */
  @Nullable Candidates ofTracedMask() {
    Pick pick = picks.size() == 1 ? picks.getFirst() : null;
    if (pick == null
        || pick.indices().dtype() != DType.BOOL
        || !ArrayHandle.of(pick.indices()).isSymbolic()) {
      return null;
    }
    checkMask(pick.indices(), source.shape(), pick.axis());
    Layout all =
        new Layout(
            withAxesOf(pick, shape, source.shape()),
            withAxesOf(pick, strides, source.strides()),
            offset);
    return new Candidates(pick.indices(), all, place);
  }

  private long[] withAxesOf(Pick mask, long[] ofRest, long[] ofSource) {
    int width = width(mask.indices());
    long[] all = Arrays.copyOf(ofRest, rank + width);
    System.arraycopy(ofSource, mask.axis(), all, place, width);
    System.arraycopy(ofRest, place, all, place + width, rank - place);
    return all;
  }

  /** For each element of the result, its offset from the source's first. Checks every index. */
  NdArray offsets() {
    List<NdArray> picked = new ArrayList<>();
    for (Pick pick : picks) {
      picked.add(pick.indices().dtype() == DType.BOOL ? selected(pick) : pick.indices());
    }
    long[] common = commonShape(picked);
    NdArray sum = Constants.of(offset - source.offset());
    for (int i = 0; i < picks.size(); i++) {
      Pick pick = picks.get(i);
      if (Shapes.size(common) == 0) {
        sum = Forms.constant(DType.INT64, 0, common);
      } else if (pick.indices().dtype() == DType.BOOL) {
        sum = sum.add(picked.get(i));
      } else {
        sum =
            sum.add(
                Offsets.along(
                    pick.indices(),
                    pick.axis(),
                    source.extent(pick.axis()),
                    source.stride(pick.axis())));
      }
    }
    if (rank == 0) {
      return sum;
    }
    long[] restShape = new long[rank + common.length];
    long[] restStrides = new long[restShape.length];
    long[] pickShape = new long[restShape.length];
    for (int at = 0; at < restShape.length; at++) {
      boolean isPicked = at >= place && at < place + common.length;
      int own = at < place ? at : at - common.length;
      pickShape[at] = isPicked ? common[at - place] : 1;
      restShape[at] = isPicked ? 1 : shape[own];
      restStrides[at] = isPicked ? 0 : strides[own];
    }
    Shapes.check(restShape, 1);
    return sum.reshape(pickShape).add(Offsets.of(new Layout(restShape, restStrides, 0)));
  }

  /** Refuses a mask whose shape is not that of the axes from {@code first} on. */
  static void checkMask(NdArray mask, long[] shape, int first) {
    for (int i = 0; i < mask.ndim(); i++) {
      if (mask.shape(i) != shape[first + i]) {
        throw new IndexOutOfBoundsException(
            "a mask of size "
                + mask.shape(i)
                + " does not match axis "
                + (first + i)
                + " with size "
                + shape[first + i]);
      }
    }
  }

  private NdArray selected(Pick pick) {
    NdArray mask = pick.indices();
    checkMask(mask, source.shape(), pick.axis());
    int[] axes = new int[mask.ndim()];
    Arrays.setAll(axes, i -> pick.axis() + i);
    return Forms.filter(Offsets.of(source.permute(axes)), mask);
  }

  private static long[] commonShape(List<NdArray> arrays) {
    long[] common = {};
    try {
      for (NdArray array : arrays) {
        common = Shapes.broadcast(common, array.shape());
      }
      return common;
    } catch (IllegalArgumentException mismatch) {
      IndexOutOfBoundsException error =
          new IndexOutOfBoundsException("arrays of indices do not match: " + mismatch.getMessage());
      error.initCause(mismatch);
      throw error;
    }
  }

  private int axesNamed(List<?> entries) {
    int named = 0;
    int ellipses = 0;
    for (int i = 0; i < entries.size(); i++) {
      Object entry = entries.get(i);
      named +=
          entry instanceof NdArray array ? width(array) : entry instanceof Index.Marker ? 0 : 1;
      ellipses += entry == Index.Marker.ELLIPSIS ? 1 : 0;
    }
    if (ellipses > 1) {
      throw new IndexOutOfBoundsException("an index can have only one ellipsis");
    }
    if (named > source.rank()) {
      throw new IndexOutOfBoundsException(
          "too many indices: " + named + " for an array of shape " + Shapes.format(source.shape()));
    }
    return named;
  }

  /** The axes of the rest that slices and new axes give. */
  private static int axesGiven(List<?> entries) {
    int given = 0;
    for (int i = 0; i < entries.size(); i++) {
      given +=
          entries.get(i) instanceof Index.Slice || entries.get(i) == Index.Marker.NEW_AXIS ? 1 : 0;
    }
    return given;
  }

  private static int width(NdArray indices) {
    return indices.dtype() == DType.BOOL ? indices.ndim() : 1;
  }

  private void slice(Index.Slice slice) {
    if (slice.step() == 0) {
      throw ZeroStep.OF_SLICE.toException(new long[0]);
    }
    long extent = source.extent(axis);
    long step = Math.max(slice.step(), -Long.MAX_VALUE);
    // Going backwards, a bound may lie just before the first element.
    long lowest = step < 0 ? -1 : 0;
    long start = bound(slice.start(), step < 0 ? extent - 1 : 0, extent, lowest);
    long stop = bound(slice.stop(), step < 0 ? -1 : extent, extent, lowest);
    long count = Math.max(step == 1 ? stop - start : Math.ceilDiv(stop - start, step), 0);
    offset += count == 0 ? 0 : start * source.stride(axis);
    append(count, source.stride(axis++) * (count > 1 ? step : 1));
  }

  private static long bound(@Nullable Long given, long missing, long extent, long lowest) {
    return given == null
        ? missing
        : Math.clamp(given < 0 ? given + extent : given, lowest, extent + lowest);
  }

  private void keep(int count) {
    for (int end = axis + count; axis < end; axis++) {
      append(source.extent(axis), source.stride(axis));
    }
  }

  private void append(long extent, long stride) {
    shape[rank] = extent;
    strides[rank++] = stride;
  }
}
