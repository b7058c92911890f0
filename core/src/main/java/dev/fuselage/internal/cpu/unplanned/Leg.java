package dev.fuselage.internal.cpu.unplanned;

import static dev.fuselage.internal.cpu.code.LoopNest.DEPTH;

import dev.fuselage.internal.cpu.peel.Affine;
import dev.fuselage.internal.cpu.peel.Box;
import java.util.function.Consumer;

/**
 * A part as planes of rows of lanes, with the <em>counters</em> that move through it: one for each
 * of the loop's indices, and then one for each access. Those of accesses in arrays count elements.
 */
final class Leg {
  static final int PLANES = 0;
  static final int ROWS = 1;
  static final int LANES = 2;

  /** A counter is its first value, and then a step for each level. */
  static final int PER_COUNTER = 1 + DEPTH;

  /** For generated code to read. */
  final long[] counters;

  private final int[] extents;

  private Leg(int[] extents, long[] counters) {
    this.extents = extents;
    this.counters = counters;
  }

  /** The leg with the longest rows in which the counters {@code used} are right. */
  static Leg of(Part part, int[] used) {
    Box box = part.box;
    Leg leg =
        new Leg(
            new int[] {1, 1, 1}, new long[(box.rank() + part.body.accesses.length) * PER_COUNTER]);
    long[] steps = new long[used.length];
    int level = DEPTH;
    for (int axis = part.laneAxis; axis >= 0; axis--) {
      if (axis < part.laneAxis && box.extent(axis) == 1) {
        continue;
      }
      boolean continues = level < DEPTH;
      for (int i = 0; i < used.length; i++) {
        steps[i] = valueOf(part, used[i]).slope(axis) >> shiftOf(part, used[i]);
        continues = continues && steps[i] == leg.step(used[i], level) * leg.extents[level];
      }
      if (!continues) {
        level--;
        for (int i = 0; i < used.length; i++) {
          leg.counters[used[i] * PER_COUNTER + 1 + level] = steps[i];
        }
      }
      leg.extents[level] *= (int) box.extent(axis);
    }
    for (int counter : used) {
      leg.counters[counter * PER_COUNTER] =
          valueOf(part, counter).first(box) >> shiftOf(part, counter);
    }
    return leg;
  }

  int extent(int level) {
    return extents[level];
  }

  long size() {
    return (long) extents[PLANES] * extents[ROWS] * extents[LANES];
  }

  long step(int counter, int level) {
    return counters[counter * PER_COUNTER + 1 + level];
  }

  /** A counter's value at one step. */
  long valueAt(int counter, int plane, int row, int lane) {
    return counters[counter * PER_COUNTER]
        + plane * step(counter, PLANES)
        + row * step(counter, ROWS)
        + lane * step(counter, LANES);
  }

  /** Gives the same steps in the same order, in legs of up to {@code most} each. */
  void split(long most, Consumer<Leg> legs) {
    if (size() <= most) {
      legs.accept(this);
      return;
    }
    int level = PLANES;
    while (extents[level] == 1) {
      level++;
    }
    long fitting = Math.max(most / (size() / extents[level]), 1);
    int length = (int) Math.ceilDiv(extents[level], Math.ceilDiv(extents[level], fitting));
    for (int start = 0; start < extents[level]; start += length) {
      slice(level, start, Math.min(length, extents[level] - start)).split(most, legs);
    }
  }

  private Leg slice(int level, int start, int length) {
    Leg slice = new Leg(extents.clone(), counters.clone());
    slice.extents[level] = length;
    for (int first = 0; first < counters.length; first += PER_COUNTER) {
      slice.counters[first] += start * counters[first + 1 + level];
    }
    return slice;
  }

  private static Affine valueOf(Part part, int counter) {
    int rank = part.box.rank();
    return counter < rank ? Affine.index(counter, rank) : part.offset(counter - rank);
  }

  private static int shiftOf(Part part, int counter) {
    int access = counter - part.box.rank();
    return access >= 0 && part.pace(access).isInArray()
        ? Integer.numberOfTrailingZeros(part.instruction(access).type().byteSize())
        : 0;
  }
}
