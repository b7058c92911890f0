package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementType;
import dev.fuselage.internal.element.Series;
import java.util.Objects;

/**
 * An array with one axis, as compiled code holds it. That code calls the static methods by name,
 * and they throw as those of {@link Checked} do.
 *
 * @param elements a Java array, in whose elements the offset and the stride are counted
 */
record Line(Object elements, int offset, int length, int stride) {
  /** The length of a scalar that is repeated. */
  static final int ANY_LENGTH = -1;

  /** A part of a slice that was left out. */
  static final long OMITTED = Long.MIN_VALUE;

  static Line of(Object elements, int offset, int length, int stride) {
    return new Line(elements, offset, length, stride);
  }

  static Line allocate(ElementType type, int length) {
    return new Line(Series.allocate(type, length), 0, length, 1);
  }

  static long lengthOf(Line line) {
    return line.length;
  }

  static Line at(Line line, long index) {
    return new Line(line.elements, line.placeOf(index), 1, 0);
  }

  static Line slice(Line line, long start, long stop, long step) {
    long by = step == OMITTED ? 1 : step;
    long low = by > 0 ? 0 : -1;
    long first = start == OMITTED ? (by > 0 ? 0 : line.length - 1) : line.clamp(start, low);
    long end = stop == OMITTED ? (by > 0 ? line.length : -1) : line.clamp(stop, low);
    int length = (int) Math.max(0, by == 1 ? end - first : Math.ceilDiv(end - first, by));
    return new Line(
        line.elements,
        line.offset + (length == 0 ? 0 : (int) first * line.stride),
        length,
        line.stride * (int) by);
  }

  static double sumOfDoubles(Line x) {
    return Series.sum((double[]) x.elements, x.offset, x.stride, x.shortLength(Series.LONGEST));
  }

  static float sumOfFloats(Line x) {
    return Series.sum((float[]) x.elements, x.offset, x.stride, x.shortLength(Series.LONGEST));
  }

  static long sumOfLongs(Line x) {
    long total = 0;
    for (int i = x.shortLength(Series.LONGEST) - 1; i >= 0; i--) {
      total += x.longAt(i);
    }
    return total;
  }

  static double dotOfDoubles(Line x, Line y) {
    return Series.dot(
        (double[]) x.elements,
        x.offset,
        x.stride,
        (double[]) y.elements,
        y.offset,
        y.stride,
        x.lengthWith(y, Series.LONGEST));
  }

  static float dotOfFloats(Line x, Line y) {
    return Series.dot(
        (float[]) x.elements,
        x.offset,
        x.stride,
        (float[]) y.elements,
        y.offset,
        y.stride,
        x.lengthWith(y, Series.LONGEST));
  }

  static double extremeOfDoubles(Line x, boolean isMinimum) {
    double[] values = (double[]) x.elements;
    double best = values[x.placeOf(0)];
    for (int i = x.shortLength(Series.LONGEST) - 1; i > 0; i--) {
      double value = values[x.offset + i * x.stride];
      best = isMinimum ? Math.min(best, value) : Math.max(best, value);
    }
    return best;
  }

  static long extremeOfLongs(Line x, boolean isMinimum) {
    long best = ((long[]) x.elements)[x.placeOf(0)];
    for (int i = x.shortLength(Series.LONGEST) - 1; i > 0; i--) {
      best = isMinimum ? Math.min(best, x.longAt(i)) : Math.max(best, x.longAt(i));
    }
    return best;
  }

  /** {@code source[indices]}, for a source of one type and indices of int64. */
  record Gather(ElementType type) {
    Line apply(Line source, Line indices) {
      int[] places = new int[indices.shortLength(Series.LONGEST)];
      for (int i = 0; i < places.length; i++) {
        places[i] = source.placeOf(indices.longAt(i));
      }
      Line result = allocate(type, places.length);
      Series.pick(source.elements, places, result.elements);
      return result;
    }
  }

  /** The length that two operands share, of which one may be repeated. */
  int lengthWith(Line other, int longest) {
    Checked.require(length == other.length || length == ANY_LENGTH || other.length == ANY_LENGTH);
    return (length == ANY_LENGTH ? other : this).shortLength(longest);
  }

  /** Longer arrays are left to the engine, whose vector code then repays the cost of a call. */
  private int shortLength(int longest) {
    Checked.require(length <= longest && !Thread.currentThread().isInterrupted());
    return length;
  }

  private int placeOf(long index) {
    return offset
        + (int) Objects.checkIndex(index < 0 ? index + length : index, (long) length) * stride;
  }

  private long longAt(int index) {
    return ((long[]) elements)[offset + index * stride];
  }

  private long clamp(long bound, long low) {
    return Math.min(Math.max(bound < 0 ? bound + length : bound, low), low + length);
  }
}
