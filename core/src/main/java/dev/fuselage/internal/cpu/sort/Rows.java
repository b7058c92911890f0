package dev.fuselage.internal.cpu.sort;

import dev.fuselage.internal.memory.Batch;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;

/** The rows of a region that is not empty, numbered in C order. */
final class Rows {
  private final Region region;
  private final KeyCodec codec;
  private final Batch starts;
  private final long length;
  private final long step;

  Rows(Region region) {
    Layout layout = region.layout();
    int last = layout.rank() - 1;
    this.region = region;
    codec = new KeyCodec(region.type());
    starts = new Batch(layout, 1);
    length = layout.extent(last);
    step = length > 1 ? layout.stride(last) : region.type().byteSize();
  }

  long count() {
    return starts.count();
  }

  long length() {
    return length;
  }

  KeyCodec codec() {
    return codec;
  }

  Row get(long row) {
    return new Row(region.buffer(), region.type(), codec, starts.offsetOf(row), step);
  }

  /** How many rows at a time are evenly spaced, from any multiple of that number. */
  long evenlySpaced() {
    Layout layout = region.layout();
    Layout firsts = layout.slice(layout.rank() - 1, 0, 1, 1).collapsed();
    return firsts.rank() == 0 ? 1 : firsts.extent(firsts.rank() - 1);
  }

  /** Reads each column of some evenly spaced rows into a wire. */
  void readColumns(long first, int count, long[][] wires) {
    for (int column = 0; column < length; column++) {
      column(first, count, column).read(0, wires[column], 0, count);
    }
  }

  /** The reverse of {@link #readColumns}, which spoils the wires. */
  void writeColumns(long first, int count, long[][] wires) {
    for (int column = 0; column < length; column++) {
      column(first, count, column).write(0, wires[column], count);
    }
  }

  /** One element of each of some evenly spaced rows. */
  Row column(long first, int count, long column) {
    long start = starts.offsetOf(first);
    long spacing = count > 1 ? starts.offsetOf(first + 1) - start : region.type().byteSize();
    return new Row(region.buffer(), region.type(), codec, start + column * step, spacing);
  }
}
