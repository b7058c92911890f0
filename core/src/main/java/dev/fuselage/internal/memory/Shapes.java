package dev.fuselage.internal.memory;

import java.util.Arrays;
import java.util.StringJoiner;

/** Arithmetic on shapes. */
public final class Shapes {
  /** A set of axes fits in the bits of a long. */
  public static final int MAX_RANK = 64;

  private Shapes() {}

  /** The number of elements, of a shape that {@link #check} has passed. */
  public static long size(long[] shape) {
    long size = 1;
    for (long extent : shape) {
      size *= extent;
    }
    return size;
  }

  /** The product of the extents of the axes whose bits are set in {@code axes}. */
  public static long size(long[] shape, long axes) {
    long size = 1;
    for (int axis = 0; axis < shape.length; axis++) {
      size *= has(axes, axis) ? shape[axis] : 1;
    }
    return size;
  }

  public static boolean has(long axes, int axis) {
    return (axes >>> axis & 1) != 0;
  }

  /** {@code shape} with an extent of 1 on each of {@code axes}. */
  public static long[] reduced(long[] shape, long axes) {
    long[] reduced = shape.clone();
    for (int axis = 0; axis < shape.length; axis++) {
      reduced[axis] = has(axes, axis) ? 1 : shape[axis];
    }
    return reduced;
  }

  /** Refuses a negative extent, too many axes, and a byte size that a long cannot hold. */
  public static void check(long[] shape, long itemSize) {
    if (shape.length > MAX_RANK) {
      throw new IllegalArgumentException(
          "an array can have at most " + MAX_RANK + " dimensions, not " + shape.length);
    }
    long bytes = Math.max(itemSize, Long.BYTES);
    for (long extent : shape) {
      if (extent < 0) {
        throw new IllegalArgumentException("negative dimensions are not allowed: " + format(shape));
      }
      if (Math.multiplyHigh(bytes, extent) != 0 || bytes * extent < 0) {
        throw new IllegalArgumentException("an array of shape " + format(shape) + " is too big");
      }
      bytes *= Math.max(extent, 1);
    }
  }

  /** The shape that both broadcast to; it may be one of the arguments. */
  public static long[] broadcast(long[] a, long[] b) {
    if (b.length == 0 || a == b) {
      return a;
    }
    if (a.length == 0) {
      return b;
    }
    if (Arrays.equals(a, b)) {
      return a;
    }
    long[] result = new long[Math.max(a.length, b.length)];
    for (int back = 1; back <= result.length; back++) {
      long left = back <= a.length ? a[a.length - back] : 1;
      long right = back <= b.length ? b[b.length - back] : 1;
      if (left != right && left != 1 && right != 1) {
        throw new IllegalArgumentException(
            "operands could not be broadcast together with shapes " + format(a) + " " + format(b));
      }
      result[result.length - back] = left == 1 ? right : left;
    }
    return result;
  }

  /** Whether {@code shape} broadcasts to {@code target} as that is. */
  public static boolean broadcastsTo(long[] shape, long[] target) {
    int added = target.length - shape.length;
    for (int axis = 0; axis < shape.length; axis++) {
      if (added < 0 || (shape[axis] != 1 && shape[axis] != target[added + axis])) {
        return false;
      }
    }
    return true;
  }

  /** As Python writes a tuple: {@code (3,)} or {@code (2, 3)}. */
  public static String format(long[] shape) {
    StringJoiner text = new StringJoiner(", ", "(", shape.length == 1 ? ",)" : ")");
    for (long extent : shape) {
      text.add(Long.toString(extent));
    }
    return text.toString();
  }

  /** The shape of so many arrays along a new first axis. */
  public static long[] stacked(long count, long[] row) {
    long[] shape = new long[row.length + 1];
    shape[0] = count;
    System.arraycopy(row, 0, shape, 1, row.length);
    return shape;
  }
}
