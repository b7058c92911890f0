package dev.fuselage.internal.cpu.tile;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.StridedCopy;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.memory.Transposes;
import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

/** An operand that passes through a tile, in which the lanes of each row are adjacent. */
final class StagedPort extends Port {
  /** Runs of this length are worth copying in the order of the operand's memory. */
  private static final int LONG_RUN = 32;

  private static final int SHORT_RUN = 8;
  private static final int CACHE_LINE = 64;

  private static final long WORTH_COMPILING = Threshold.GENERATED_COPY.value();

  private final ScalarType type;
  private final boolean isInArray;
  private final boolean written;
  private final Buffer tile;
  private final int[] fullExtents;
  private final int[] extents;
  private final long[] tileStrides;
  private final int runAxis;
  private final int laneAxis;

  /**
   * The axis along which the operand is contiguous, if it is copied as transposed matrices; or -1.
   */
  private final int crossAxis;

  /** Copies all the runs along {@link #pitchAxis} at once, if their steps allow it. */
  private final @Nullable StridedCopy strided;

  private final int pitchAxis;

  private @Nullable Buffer buffer;
  private @Nullable Object memory;
  private long start;
  private boolean loaded;

  StagedPort(
      Frame frame, int register, Region region, Tiling tiling, int[] fullExtents, boolean written) {
    super(frame, register, region.layout());
    this.type = region.type();
    this.buffer = region.buffer();
    this.memory = region.array();
    this.isInArray = memory != null;
    this.written = written;
    this.fullExtents = fullExtents;
    this.extents = new int[fullExtents.length];
    this.tileStrides = new long[fullExtents.length];
    this.runAxis = runAxis(tiling, fullExtents, region.layout());
    this.laneAxis = tiling.lastLane;
    this.crossAxis =
        memory == null ? -1 : crossAxis(tiling, fullExtents, region.layout(), region.type());
    long size = region.type().byteSize();
    for (int axis = tiling.lastLane; axis >= tiling.firstLane; axis--) {
      size = place(axis, size);
    }
    // Rows a power of two apart would fight for one set of the cache.
    size += size % (4 * CACHE_LINE) == 0 ? CACHE_LINE : 0;
    for (int axis = extents.length - 1; axis >= 0; axis--) {
      size = tiling.isLane(axis) ? size : place(axis, size);
    }
    Object array = JavaArrays.allocate(region.type(), (int) (size / region.type().byteSize()));
    this.tile = Buffer.ofArray(array);
    frame.bind(register, array, 0);
    this.strided =
        memory == null || crossAxis >= 0 || tiling.nest.space().size() < WORTH_COMPILING
            ? null
            : stridedCopy();
    int pitch = -1;
    for (int axis = 0; strided != null && axis < extents.length; axis++) {
      pitch = axis != runAxis && fullExtents[axis] > 1 ? axis : pitch;
    }
    this.pitchAxis = pitch;
  }

  /** The axis along which a box is copied, a run at a time. */
  static int runAxis(Tiling tiling, int[] extents, Layout layout) {
    int best = tiling.lastLane;
    for (int axis = 0; axis < extents.length; axis++) {
      long stride = Math.abs(layout.stride(axis));
      boolean closer =
          extents[axis] >= LONG_RUN && stride != 0 && stride < Math.abs(layout.stride(best));
      if (closer || (extents[best] < SHORT_RUN && extents[axis] > extents[best])) {
        best = axis;
      }
    }
    return best;
  }

  /** The axis along which a box is contiguous, if both that and the lanes are long; or else -1. */
  static int crossAxis(Tiling tiling, int[] extents, Layout layout, ScalarType type) {
    boolean suits =
        type.byteSize() >= Integer.BYTES
            && extents[tiling.lastLane] >= SHORT_RUN
            && Math.abs(layout.stride(tiling.lastLane)) > type.byteSize();
    for (int axis = 0; suits && axis < extents.length; axis++) {
      if (extents[axis] >= SHORT_RUN && layout.stride(axis) == type.byteSize()) {
        return axis;
      }
    }
    return -1;
  }

  @Override
  boolean rebind(Region region) {
    buffer = region.buffer();
    memory = region.array();
    loaded = false;
    return isInArray == (memory != null) && super.rebind(region);
  }

  @Override
  void unbind() {
    buffer = null;
    memory = null;
  }

  @Override
  void enter(long[] origin, int[] blockExtents) {
    long next = startOf(origin);
    loaded &= next == start;
    start = next;
    for (int axis = 0; axis < extents.length; axis++) {
      int extent = Math.min(blockExtents[axis], fullExtents[axis]);
      loaded &= extent == extents[axis];
      extents[axis] = extent;
    }
    if (!written && !loaded) {
      copy(0, start, 0);
      loaded = true;
    }
  }

  @Override
  void seek(int[] rowAxes, int[] index) {
    frame.seek(register, inElements(distance(tileStrides, rowAxes, index)));
  }

  @Override
  void flush() {
    if (written) {
      copy(0, start, 0);
    }
  }

  @Override
  void shiftTo(long newShift) {
    super.shiftTo(newShift);
    loaded = false;
  }

  @Override
  int rowStep(int axis) {
    return inElements(tileStrides[axis]);
  }

  private int inElements(long bytes) {
    return (int) (bytes >> Integer.numberOfTrailingZeros(type.byteSize()));
  }

  private @Nullable StridedCopy stridedCopy() {
    int size = type.byteSize();
    long inMemory = strides[runAxis] / size;
    long inTile = tileStrides[runAxis] / size;
    return StridedCopy.of(type, written ? inTile : inMemory, written ? inMemory : inTile);
  }

  private void copyRuns(StridedCopy copy, long inMemory, long inTile) {
    requireNonNull(memory);
    Object staged = requireNonNull(tile.array());
    int memoryPitch = pitchAxis < 0 ? 0 : inElements(strides[pitchAxis]);
    int tilePitch = pitchAxis < 0 ? 0 : inElements(tileStrides[pitchAxis]);
    int runs = pitchAxis < 0 ? 1 : extents[pitchAxis];
    if (written) {
      copy.copy(
          staged,
          inElements(inTile),
          tilePitch,
          memory,
          inElements(inMemory),
          memoryPitch,
          runs,
          extents[runAxis]);
    } else {
      copy.copy(
          memory,
          inElements(inMemory),
          memoryPitch,
          staged,
          inElements(inTile),
          tilePitch,
          runs,
          extents[runAxis]);
    }
  }

  private void transpose(long inMemory, long inTile) {
    requireNonNull(memory);
    Object staged = requireNonNull(tile.array());
    int memoryStep = inElements(strides[laneAxis]);
    int tileStep = inElements(tileStrides[crossAxis]);
    if (written) {
      Transposes.copy(
          staged,
          inElements(inTile),
          tileStep,
          memory,
          inElements(inMemory),
          memoryStep,
          extents[crossAxis],
          extents[laneAxis]);
    } else {
      Transposes.copy(
          memory,
          inElements(inMemory),
          memoryStep,
          staged,
          inElements(inTile),
          tileStep,
          extents[laneAxis],
          extents[crossAxis]);
    }
  }

  private long place(int axis, long size) {
    tileStrides[axis] = fullExtents[axis] == 1 ? 0 : size;
    return size * fullExtents[axis];
  }

  private void copy(int axis, long inMemory, long inTile) {
    if (axis < extents.length) {
      boolean copiedWhole =
          crossAxis < 0
              ? (axis == runAxis || axis == pitchAxis)
              : (axis == crossAxis || axis == laneAxis);
      for (int i = 0; i < (copiedWhole ? 1 : extents[axis]); i++) {
        copy(axis + 1, inMemory + i * strides[axis], inTile + i * tileStrides[axis]);
      }
    } else if (crossAxis >= 0) {
      transpose(inMemory, inTile);
    } else if (strided != null) {
      copyRuns(strided, inMemory, inTile);
    } else if (written) {
      Copies.run(
          type,
          tile,
          inTile,
          tileStrides[runAxis],
          requireNonNull(buffer),
          inMemory,
          strides[runAxis],
          extents[runAxis]);
    } else {
      Copies.run(
          type,
          requireNonNull(buffer),
          inMemory,
          strides[runAxis],
          tile,
          inTile,
          tileStrides[runAxis],
          extents[runAxis]);
    }
  }
}
