package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Lists;
import java.util.Arrays;
import java.util.List;

/** A loop's indices cut into boxes, each a task for one thread. They are numbered in C order. */
public final class Slabs {
  private final List<Axis> axes;
  private final long[] shape;

  /** Slabs of this shape, and smaller ones at the far edges. */
  private Slabs(List<Axis> axes, long[] shape) {
    this.axes = axes;
    this.shape = shape;
  }

  /** The most elements for a slab of a loop, which may be all of them. */
  public static long sizeFor(long size, int work, int threads) {
    double total = (double) size * work;
    long count = (long) Math.ceil(total / Tuning.SLAB_WORK);
    if (total >= Tuning.SHARED_WORK && count < Tuning.TASKS_PER_THREAD * threads) {
      // The same number for each thread.
      count =
          Math.min(Math.ceilDiv(count, threads) * threads, (long) (2 * total / Tuning.SHARED_WORK));
    }
    // The work of an element with loops is a guess, and a slab should still hold some vectors.
    return Math.max(
        Math.ceilDiv(size, Math.max(count, 1)),
        Math.min(size / (2 * Tuning.TASKS_PER_THREAD * threads), Tuning.SCRATCH_SLAB / 32));
  }

  /**
   * Slabs of about {@code most} elements, which give long runs to each operand that has an element
   * for most indices. So they are rows if all such operands lie one way, and otherwise squares.
   *
   * @param units the multiples to cut each axis at
   * @param guides how many of the first operands to consider; with none, slabs are runs in C order
   */
  public static Slabs cut(List<Axis> axes, long[] units, long most, int guides) {
    long[] shape = new long[axes.size()];
    for (int axis = 0; axis < shape.length; axis++) {
      shape[axis] = Math.min(units[axis], axes.get(axis).extent());
    }
    for (int axis = axisToGrow(axes, shape, guides);
        axis >= 0;
        axis = axisToGrow(axes, shape, guides)) {
      long extent = axes.get(axis).extent();
      long fitting = Math.ceilDiv(most, Shapes.size(shape) / shape[axis]);
      long grown = shape.length == 1 ? fitting : Math.min(fitting, 2 * shape[axis]);
      shape[axis] = Math.clamp(grown, shape[axis], extent);
      if (grown == fitting && shape[axis] < extent) {
        break;
      }
    }
    for (int axis = 0; axis < shape.length; axis++) {
      long extent = axes.get(axis).extent();
      long even = Math.ceilDiv(extent, Math.ceilDiv(extent, shape[axis]));
      long unit = units[axis] == 1 && mayRoundUp(even, extent) ? Tuning.WHOLE_VECTORS : units[axis];
      shape[axis] = Math.min(Math.ceilDiv(even, unit) * unit, extent);
    }
    return new Slabs(axes, shape);
  }

  /** As the other {@code cut}, at any index. */
  public static Slabs cut(List<Axis> axes, long most, int guides) {
    long[] units = new long[axes.size()];
    Arrays.fill(units, 1);
    return cut(axes, units, most, guides);
  }

  /** One slab. */
  public static Slabs whole(List<Axis> axes) {
    return new Slabs(axes, axes.stream().mapToLong(Axis::extent).toArray());
  }

  /** With one more axis, which is cut into pieces of this extent. */
  public Slabs and(Axis last, long extent) {
    long[] longer = Arrays.copyOf(shape, shape.length + 1);
    longer[shape.length] = extent;
    return new Slabs(Lists.concat(axes, List.of(last)), longer);
  }

  /** The same cuts, of axes with other steps. */
  public Slabs along(List<Axis> others) {
    return new Slabs(others, shape);
  }

  public List<Axis> axes() {
    return axes;
  }

  public long count() {
    long count = 1;
    for (int axis = 0; axis < shape.length; axis++) {
      count *= Math.ceilDiv(axes.get(axis).extent(), shape[axis]);
    }
    return count;
  }

  /** Finds the first index and the extents of a slab. */
  public void locate(long slab, long[] origin, long[] extents) {
    long rest = slab;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      long extent = axes.get(axis).extent();
      long along = Math.ceilDiv(extent, shape[axis]);
      origin[axis] = rest % along * shape[axis];
      extents[axis] = Math.min(shape[axis], extent - origin[axis]);
      rest /= along;
    }
  }

  @Override
  public String toString() {
    return count() + " slabs of " + Shapes.format(shape);
  }

  /** Rounding up to whole vectors would make a few short slabs too unequal. */
  private static boolean mayRoundUp(long length, long extent) {
    boolean isLong = length > 32 * Tuning.WHOLE_VECTORS;
    boolean areMany = extent >= 8 * length;
    return isLong || (areMany && length > Tuning.WHOLE_VECTORS);
  }

  /** The axis that lengthens the shortest run, or else the last that is cut; -1 if none is. */
  private static int axisToGrow(List<Axis> axes, long[] shape, int guides) {
    int best = shape.length - 1;
    while (best >= 0 && shape[best] == axes.get(best).extent()) {
      best--;
    }
    long shortestRun = Long.MAX_VALUE;
    for (int operand = 0; operand < guides && best >= 0; operand++) {
      int closest = -1;
      long repeats = 1;
      for (int axis = 0; axis < shape.length; axis++) {
        long distance = axes.get(axis).distance(operand);
        repeats *= distance == 0 ? axes.get(axis).extent() : 1;
        if (distance > 0
            && shape[axis] < axes.get(axis).extent()
            && (closest < 0 || distance <= axes.get(closest).distance(operand))) {
          closest = axis;
        }
      }
      if (closest >= 0
          && repeats < Tiler.SHORT_AXIS
          && shape[closest] * axes.get(closest).distance(operand) < shortestRun) {
        best = closest;
        shortestRun = shape[closest] * axes.get(closest).distance(operand);
      }
    }
    return best;
  }
}
