package dev.fuselage.internal.cpu.tile;

import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Nest;

/** The time that a tiling adds to each element, in rough nanoseconds. */
final class TilingCost {
  private static final double CALL = 25;
  private static final double NEXT_ROW = 4;
  private static final double SCALAR_ADDITION = 0.3;
  private static final double STRIDED_COPY = 0.5;
  private static final double PLAIN_COPY = 0.1;
  private static final double COPY_CALL = 10;

  /** An operand that varies along the lanes, and so cannot stay in a register. */
  private static final double STREAM = 0.02;

  /** Starting a new run of addresses, in an operand that is too large for the cache. */
  private static final double JUMP = 25;

  private static final long CACHED_BYTES = 512 << 10;

  /** Folding the lanes of an accumulator into one. */
  private static final double FOLD = 150;

  /** The same for each row, where many are folded side by side. */
  private static final double SHARED_FOLD = 5;

  private static final int TYPICAL_VECTOR = 16;
  private static final int STAGE_COST = 24;

  private TilingCost() {}

  static double of(Tiling tiling, Tiler.Work work) {
    Nest nest = tiling.nest;
    int lanes = tiling.lanes();
    boolean hasShortTotals = tiling.hasShortTotals(0);
    boolean sharesCalls =
        work.takesRows()
            && (hasShortTotals
                || (tiling.hasShortRows() && (nest.foldedAxes() == 0 || tiling.foldsRows())));
    double scalarLane = SCALAR_ADDITION * (work.cost() + 2);
    // Scalars at the end of a row cost less where they need no call of their own.
    double row =
        sharesCalls
            ? NEXT_ROW + scalarLane * (lanes % longestVector(nest)) / 2
            : CALL * (1 + (double) work.cost() / STAGE_COST)
                + 2 * nest.operands().size()
                + scalarLane * (1 + lanes % TYPICAL_VECTOR);
    double total = row / lanes;
    if (tiling.foldedLanes() > 1) {
      total += (hasShortTotals ? SHARED_FOLD : FOLD) / nest.foldedSize() / tiling.keptLanes();
    }
    for (Input operand : nest.operands()) {
      if (operand instanceof Access access) {
        total += tiling.isUniform(access.layout()) ? 0 : STREAM;
        if (!isTheSameInEveryBlock(tiling, access.layout())) {
          total += (staging(tiling, access) + jumps(tiling, access)) / tiling.blockSize();
        }
      }
    }
    return total;
  }

  private static int longestVector(Nest nest) {
    int widest = 1;
    for (Input operand : nest.operands()) {
      widest = Math.max(widest, operand.type().byteSize());
    }
    return Mode.MOST_LANES / widest;
  }

  private static boolean isTheSameInEveryBlock(Tiling tiling, Layout layout) {
    boolean several = false;
    for (int axis = 0; axis < layout.rank(); axis++) {
      if (tiling.blocksAlong(axis) > 1) {
        if (layout.stride(axis) != 0) {
          return false;
        }
        several = true;
      }
    }
    return several;
  }

  private static double staging(Tiling tiling, Access access) {
    if (tiling.isUniform(access.layout()) || tiling.isContiguous(access, 0)) {
      return 0;
    }
    int[] extents = tiling.stagedExtents(access.layout());
    int axis = StagedPort.runAxis(tiling, extents, access.layout());
    boolean plain =
        axis == tiling.lastLane
            && Math.abs(access.layout().stride(axis) - access.type().byteSize() / 2.0)
                <= access.type().byteSize() / 2.0;
    return Tiler.product(extents)
        * ((plain ? PLAIN_COPY : STRIDED_COPY) + COPY_CALL / extents[axis]);
  }

  private static double jumps(Tiling tiling, Access access) {
    Layout layout = access.layout();
    if (layout.highest() - layout.lowest() < CACHED_BYTES) {
      return 0;
    }
    int[] axes = layout.axesByStride();
    long span = access.type().byteSize();
    double runs = 1;
    for (int i = axes.length - 1; i >= 0; i--) {
      long stride = Math.abs(layout.stride(axes[i]));
      // The hardware fetches across a small gap as if there were none.
      if (stride <= span + 128) {
        span += stride * (tiling.block[axes[i]] - 1);
      } else {
        runs *= tiling.block[axes[i]];
      }
    }
    return runs * JUMP;
  }
}
