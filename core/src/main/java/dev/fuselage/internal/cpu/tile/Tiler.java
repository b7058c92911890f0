package dev.fuselage.internal.cpu.tile;

import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Chooses a tiling: it tries each run of axes as the lanes, and takes the cheapest. The choice
 * depends on layouts and on the function alone, never on the machine, because the order of a sum
 * follows it.
 */
public final class Tiler {
  private static final long STAGED_BYTES = Threshold.STAGED_BYTES.value();

  private static final long BLOCK_WORK = Threshold.BLOCK_WORK.value();

  private static final int SHORT_LANES = 128;

  private final Nest nest;
  private final Order order;
  private final int cost;

  /** What a kernel needs of the order in which elements are visited. */
  public enum Order {
    /** Any, if folded lanes lie outside kept ones: a map or a reduction. */
    FREE,
    /** Lanes are all kept or all folded: a scan. */
    LINES,
    /** Blocks are single rows in C order. */
    SEQUENTIAL
  }

  /**
   * What is done for each element.
   *
   * @param cost in additions
   * @param takesRows whether one call can run many short rows
   */
  public record Work(int cost, boolean takesRows) {
    public static Work of(ScalarFunction function) {
      return new Work(function.cost(), false);
    }
  }

  private Tiler(Nest nest, Order order, int cost) {
    this.nest = nest;
    this.order = order;
    this.cost = cost;
  }

  /** The best tiling with at most {@code maxLanes} in a row. */
  public static Tiling choose(Nest nest, Order order, int maxLanes, Work work) {
    Tiler tiler = new Tiler(nest, order, work.cost());
    int last = nest.rank() - 1;
    Tiling best = tiler.withLanes(last, last, maxLanes);
    if (last == 0) {
      return best;
    }
    double least = TilingCost.of(best, work);
    for (int lastLane = last; lastLane >= (order == Order.SEQUENTIAL ? last : 0); lastLane--) {
      long inner = 1;
      for (int firstLane = lastLane;
          firstLane >= 0 && 2 * inner <= maxLanes && tiler.allows(firstLane, lastLane);
          firstLane--) {
        // Shorter rows make squarer blocks, which suit a transposed operand.
        for (int lanes = maxLanes;
            lanes >= 2 * inner && (lanes == maxLanes || lanes >= SHORT_LANES);
            lanes /= 4) {
          Tiling candidate = tiler.withLanes(firstLane, lastLane, lanes);
          double estimate = TilingCost.of(candidate, work);
          if (estimate < least) {
            best = candidate;
            least = estimate;
          }
        }
        inner *= nest.space().extent(firstLane);
      }
    }
    return best;
  }

  /** Single rows along one axis. */
  public static Tiling along(Nest nest, int axis, int maxLanes) {
    return new Tiler(nest, Order.SEQUENTIAL, 0).withLanes(axis, axis, maxLanes);
  }

  /** Whether the lanes may grow outwards to {@code firstLane}. */
  private boolean allows(int firstLane, int lastLane) {
    return firstLane == lastLane
        || nest.isFolded(firstLane) == nest.isFolded(firstLane + 1)
        || (order == Order.FREE && nest.isFolded(firstLane));
  }

  private Tiling withLanes(int firstLane, int lastLane, int maxLanes) {
    int[] block = new int[nest.rank()];
    Arrays.fill(block, 1);
    int inner = 1;
    for (int axis = lastLane; axis > firstLane; axis--) {
      block[axis] = (int) nest.space().extent(axis);
      inner *= block[axis];
    }
    block[firstLane] = cut(nest.space().extent(firstLane), maxLanes / inner, inner);
    Tiling tiling = new Tiling(nest, block, firstLane, lastLane);
    if (order != Order.SEQUENTIAL && nest.rank() > 1) {
      addRows(tiling, true);
      // Each kept row would otherwise need accumulators of its own.
      if (tiling.foldedBlocks() == 1) {
        addRows(tiling, false);
      }
    }
    return tiling;
  }

  /** All of an axis, or else a part that makes rows a whole number of vectors if it can. */
  private static int cut(long extent, int most, int inner) {
    int unit = Mode.MOST_LANES / Math.min(Integer.lowestOneBit(inner), Mode.MOST_LANES);
    while (unit > most) {
      unit /= 2;
    }
    return extent <= most ? (int) extent : most / unit * unit;
  }

  /** Widens the block along the other axes, first those on which staged operands lie closest. */
  private void addRows(Tiling tiling, boolean folded) {
    List<Access> staged = new ArrayList<>();
    for (Input operand : nest.operands()) {
      if (operand instanceof Access access
          && !tiling.isUniform(access.layout())
          && !tiling.isContiguous(access, 0)) {
        staged.add(access);
      }
    }
    List<Integer> axes = new ArrayList<>();
    for (int axis = nest.rank() - 1; axis >= 0; axis--) {
      if (!tiling.isLane(axis) && nest.isFolded(axis) == folded) {
        axes.add(axis);
      }
    }
    axes.sort(Comparator.comparingLong(axis -> closestStride(staged, axis)));
    for (int axis : axes) {
      long most = BLOCK_WORK / (cost + 4L * nest.operands().size() + 1) / tiling.blockSize();
      for (Input operand : nest.operands()) {
        // Any operand may turn out to lie in memory that has to be staged.
        if (operand instanceof Access access && access.layout().stride(axis) != 0) {
          most =
              Math.min(
                  most,
                  STAGED_BYTES
                      / access.type().byteSize()
                      / product(tiling.stagedExtents(access.layout())));
        }
      }
      tiling.block[axis] = (int) Math.clamp(most, 1, nest.space().extent(axis));
    }
  }

  private static long closestStride(List<Access> staged, int axis) {
    long closest = Long.MAX_VALUE;
    for (Access access : staged) {
      long stride = Math.abs(access.layout().stride(axis));
      closest = stride == 0 ? closest : Math.min(closest, stride);
    }
    return closest;
  }

  static long product(int[] extents) {
    long product = 1;
    for (int extent : extents) {
      product *= extent;
    }
    return product;
  }
}
