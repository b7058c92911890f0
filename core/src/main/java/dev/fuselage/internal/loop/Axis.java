package dev.fuselage.internal.loop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One loop of a kernel, with the step of each operand along it. The array never changes. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Axis(long extent, long[] steps) {
  /** An axis that moves nothing. */
  public static Axis single(int operandCount) {
    return new Axis(1, new long[operandCount]);
  }

  public static long size(List<Axis> axes) {
    long size = 1;
    for (int i = 0; i < axes.size(); i++) {
      size *= axes.get(i).extent;
    }
    return size;
  }

  /**
   * The same indices in the same order, on the fewest axes: none of extent 1, and no neighbours
   * that every operand steps through as one.
   */
  public static List<Axis> merged(List<Axis> axes) {
    List<Axis> merged = new ArrayList<>(axes.size() + 2);
    for (int i = 0; i < axes.size(); i++) {
      Axis axis = axes.get(i);
      if (axis.extent == 1) {
        continue;
      }
      if (!merged.isEmpty() && merged.getLast().continues(axis)) {
        merged.set(merged.size() - 1, axis.withExtent(axis.extent * merged.getLast().extent));
      } else {
        merged.add(axis);
      }
    }
    return merged;
  }

  /** The axes in the order of one operand's memory. Ties keep their order. */
  public static List<Axis> following(int operand, List<Axis> axes) {
    List<Axis> sorted = new ArrayList<>(axes.size());
    for (Axis axis : axes) {
      int at = sorted.size();
      while (at > 0 && sorted.get(at - 1).distance(operand) < axis.distance(operand)) {
        at--;
      }
      sorted.add(at, axis);
    }
    return sorted;
  }

  public long step(int operand) {
    return steps[operand];
  }

  public long distance(int operand) {
    return Math.abs(steps[operand]);
  }

  public Axis withExtent(long other) {
    return other == extent ? this : new Axis(other, steps);
  }

  /** The outer axis of a split, which takes {@code count} strides of {@code length} each. */
  public Axis inStrides(long count, long length) {
    long[] longer = new long[steps.length];
    for (int i = 0; i < longer.length; i++) {
      longer[i] = steps[i] * length;
    }
    return new Axis(count, longer);
  }

  /** With its first {@code kept} operands, and then {@code added} that take one step each. */
  public Axis withOperands(int kept, int added, long step) {
    long[] changed = Arrays.copyOf(steps, kept + added);
    Arrays.fill(changed, kept, changed.length, step);
    return new Axis(extent, changed);
  }

  /** With its operands from {@code first}, after {@code added} that take one step each. */
  public Axis withLeadingOperands(int added, long step, int first) {
    long[] changed = new long[added + steps.length - first];
    Arrays.fill(changed, 0, added, step);
    System.arraycopy(steps, first, changed, added, steps.length - first);
    return new Axis(extent, changed);
  }

  private boolean continues(Axis inner) {
    for (int i = 0; i < steps.length; i++) {
      if (steps[i] != inner.steps[i] * inner.extent) {
        return false;
      }
    }
    return true;
  }
}
