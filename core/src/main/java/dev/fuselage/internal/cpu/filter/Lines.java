package dev.fuselage.internal.cpu.filter;

import dev.fuselage.internal.memory.Batch;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarType;

/** The lines of doubles along one axis of a region, numbered in C order. */
final class Lines {
  private final Buffer buffer;
  private final Batch starts;
  private final long length;
  private final long step;

  /** How many lines in a row are evenly spaced, and how far apart. */
  private final long run;

  private final long spacing;

  Lines(Region region, int axis) {
    Layout layout = region.layout();
    Layout firsts = layout.slice(axis, 0, 1, 1).collapsed();
    this.buffer = region.buffer();
    this.starts = new Batch(firsts, 0);
    this.length = layout.extent(axis);
    this.step = layout.stride(axis);
    this.run = firsts.rank() == 0 ? 1 : firsts.extent(firsts.rank() - 1);
    this.spacing = firsts.rank() == 0 ? 0 : firsts.stride(firsts.rank() - 1);
  }

  long count() {
    return starts.count();
  }

  long length() {
    return length;
  }

  /** Whether neighbouring lines are closer in memory than neighbouring elements. */
  boolean areSideBySide() {
    return run > 1 && Math.abs(spacing) < Math.abs(step);
  }

  /** Reads {@code count} elements of a line, from {@code first}. */
  void read(long line, long first, int count, Buffer into) {
    Copies.run(ScalarType.F64, buffer, offset(line, first), step, into, 0, Double.BYTES, count);
  }

  void write(long line, long first, int count, Buffer from) {
    Copies.run(ScalarType.F64, from, 0, Double.BYTES, buffer, offset(line, first), step, count);
  }

  /** Reads one element of each of {@code count} lines, from {@code first}. */
  void readAcross(long first, long element, int count, Buffer into) {
    for (long done = 0; done < count; done += evenlySpaced(first + done)) {
      long part = Math.min(count - done, evenlySpaced(first + done));
      long from = offset(first + done, element);
      Copies.run(
          ScalarType.F64, buffer, from, spacing, into, done * Double.BYTES, Double.BYTES, part);
    }
  }

  void writeAcross(long first, long element, int count, Buffer from) {
    for (long done = 0; done < count; done += evenlySpaced(first + done)) {
      long part = Math.min(count - done, evenlySpaced(first + done));
      long to = offset(first + done, element);
      Copies.run(
          ScalarType.F64, from, done * Double.BYTES, Double.BYTES, buffer, to, spacing, part);
    }
  }

  private long evenlySpaced(long fromLine) {
    return run - fromLine % run;
  }

  private long offset(long line, long element) {
    return starts.offsetOf(line) + element * step;
  }
}
