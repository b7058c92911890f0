package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Pool;
import dev.fuselage.internal.scalar.ScalarType;

/** One task's stack of panels, in a Java array that the next task finds in cache. */
final class Scratch implements AutoCloseable {
  private static final Pool<Scratch> FLOATS = new Pool<>();
  private static final Pool<Scratch> DOUBLES = new Pool<>();

  private static final int MOST_KEPT_BYTES = 4 << 20;

  /** Keeps planes whose size is a power of two out of one another's cache sets. */
  private static final int GAP = 5 * Tuning.CACHE_LINE;

  /** After an array's header, this many bytes end a cache line if the array starts one. */
  private static final int FIRST_LINE = Tuning.CACHE_LINE - 16;

  private final ScalarType type;
  private Buffer buffer;
  private long top = FIRST_LINE;

  private Scratch(ScalarType type) {
    this.type = type;
    this.buffer = Buffer.ofArray(JavaArrays.allocate(type, 0));
  }

  static Scratch take(ScalarType type) {
    return poolOf(type).take() instanceof Scratch kept ? kept : new Scratch(type);
  }

  Grid panel(long points, int width) {
    long plane = ((points * width * type.byteSize() - 1) | (Tuning.CACHE_LINE - 1)) + 1 + GAP;
    long start = top;
    top += 2 * plane;
    if (top > buffer.byteSize()) {
      // Earlier panels stay where they are, in the old array.
      int length = Math.toIntExact((top + top / 2) / type.byteSize());
      buffer = Buffer.ofArray(JavaArrays.allocate(type, length));
    }
    return Grid.panel(buffer, type, start, start + plane, width);
  }

  long mark() {
    return top;
  }

  /** Frees the panels that were made since the mark. */
  void release(long mark) {
    top = mark;
  }

  @Override
  public void close() {
    top = FIRST_LINE;
    if (buffer.byteSize() <= MOST_KEPT_BYTES) {
      poolOf(type).giveBack(this);
    }
  }

  private static Pool<Scratch> poolOf(ScalarType type) {
    return type == ScalarType.F32 ? FLOATS : DOUBLES;
  }
}
