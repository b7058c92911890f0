package dev.fuselage.internal.memory;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.scalar.ScalarType;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/** Copies between any two buffers, on the calling thread. Source and target do not overlap. */
public final class Copies {
  /** A contiguous run shorter than this costs more in calls than it saves. */
  private static final int SHORT_RUN = 8;

  private Copies() {}

  /** Copies between regions of one type and shape. */
  public static void copy(Region source, Region target) {
    Layout from = source.layout();
    Layout to = target.layout();
    int itemSize = source.type().byteSize();
    if (source.buffer().residence() instanceof Residence residence && from.size() > 0) {
      if (from.isDense(itemSize) && to.isDense(itemSize)) {
        residence.read(from.offset(), target.buffer(), to.offset(), from.size() * itemSize);
      } else {
        Region downloaded = residence.read(source);
        copy(downloaded, target);
        Reference.reachabilityFence(downloaded);
      }
    } else if (from.isDense(itemSize) && to.isDense(itemSize)) {
      run(
          source.type(),
          source.buffer(),
          from.offset(),
          itemSize,
          target.buffer(),
          to.offset(),
          itemSize,
          from.size());
    } else if (from.size() > 0) {
      box(
          source.type(),
          from.shape(),
          source.buffer(),
          from.offset(),
          from.strides(),
          target.buffer(),
          to.offset(),
          to.strides());
    }
  }

  /** Copies {@code byteCount} bytes, whatever they mean. */
  public static void bytes(Buffer source, long from, Buffer target, long to, long byteCount) {
    if (source.residence() instanceof Residence residence) {
      residence.read(from, target, to, byteCount);
    } else if (source.hasSegment() && target.hasSegment()) {
      try {
        MemorySegment.copy(source.segment(), from, target.segment(), to, byteCount);
      } catch (InternalError fault) {
        throw MemoryFaults.explain(fault);
      }
    } else {
      run(ScalarType.BOOL, source, from, 1, target, to, 1, byteCount);
    }
  }

  /** Copies a box of elements that is not empty; offsets and strides are in bytes. */
  public static void box(
      ScalarType type,
      long[] extents,
      Buffer source,
      long from,
      long[] fromStrides,
      Buffer target,
      long to,
      long[] toStrides) {
    if (extents.length == 0) {
      target.set(type, to, source.get(type, from));
    } else {
      new Box(type, extents, source, fromStrides, target, toStrides, runAxis(extents))
          .copy(0, from, to);
    }
  }

  /** Copies {@code count} elements; offsets and steps are in bytes. */
  public static void run(
      ScalarType type,
      Buffer source,
      long from,
      long fromStep,
      Buffer target,
      long to,
      long toStep,
      long count) {
    if (count == 0) {
      return;
    }
    int size = type.byteSize();
    Object in = source.array(type);
    Object out = target.array(type);
    if (in != null && out != null && ((from | fromStep | to | toStep) & (size - 1)) == 0) {
      int shift = Integer.numberOfTrailingZeros(size);
      JavaArrays.copy(
          in,
          (int) (from >> shift),
          (int) (fromStep >> shift),
          out,
          (int) (to >> shift),
          (int) (toStep >> shift),
          (int) count);
    } else if (fromStep == size && toStep == size && source.hasSegment() && target.hasSegment()) {
      bytes(source, from, target, to, count * size);
    } else if (isRun(in, from, fromStep, size) && target.array() instanceof long[] words) {
      FieldWrites.write(requireNonNull(in), (int) (from / size), words, to, toStep, (int) count);
    } else if (!isRun(out, to, toStep, size)
        || !FieldReads.tryToRead(
            type, source, from, fromStep, requireNonNull(out), (int) (to / size), (int) count)) {
      for (long i = 0; i < count; i++) {
        target.set(type, to + i * toStep, source.get(type, from + i * fromStep));
      }
    }
  }

  private static boolean isRun(@Nullable Object array, long offset, long step, int size) {
    return array != null && step == size && offset % size == 0;
  }

  /** The last axis that is not short, or else the longest. */
  private static int runAxis(long[] extents) {
    int best = extents.length - 1;
    for (int axis = best - 1; axis >= 0 && extents[best] < SHORT_RUN; axis--) {
      best = extents[axis] > extents[best] ? axis : best;
    }
    return best;
  }

  /** A copy that walks every axis but one, and copies runs along that one. */
  private static final class Box {
    private final ScalarType type;
    private final long[] extents;
    private final Buffer source;
    private final long[] fromStrides;
    private final Buffer target;
    private final long[] toStrides;
    private final int runAxis;

    Box(
        ScalarType type,
        long[] extents,
        Buffer source,
        long[] fromStrides,
        Buffer target,
        long[] toStrides,
        int runAxis) {
      this.type = type;
      this.extents = extents;
      this.source = source;
      this.fromStrides = fromStrides;
      this.target = target;
      this.toStrides = toStrides;
      this.runAxis = runAxis;
    }

    void copy(int axis, long from, long to) {
      if (axis == extents.length) {
        run(
            type,
            source,
            from,
            fromStrides[runAxis],
            target,
            to,
            toStrides[runAxis],
            extents[runAxis]);
        return;
      }
      long count = axis == runAxis ? 1 : extents[axis];
      for (long i = 0; i < count; i++) {
        copy(axis + 1, from + i * fromStrides[axis], to + i * toStrides[axis]);
      }
    }
  }
}
