package dev.fuselage.internal.cpu.sort;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Evenly spaced elements of a buffer, read and written as keys.
 *
 * @param offset where the first element is, in bytes
 * @param step the bytes from each element to the next
 */
record Row(Buffer buffer, ScalarType type, KeyCodec codec, long offset, long step)
    implements KeySource, KeySink {

  /** How many elements pass at a time between a segment and an array. */
  private static final int TILE = 2048;

  /** C2 moves doubles to longs one at a time, so from this many on their bytes are copied. */
  private static final int SHORTEST_BULK = 64;

  /** A dense row that fills {@code buffer}. */
  static Row of(Buffer buffer, ScalarType type) {
    return new Row(buffer, type, new KeyCodec(type), 0, type.byteSize());
  }

  @Override
  public void read(long position, long[] keys, int at, int count) {
    Object array = array();
    if (array != null) {
      widen(array, index(offset + position * step), index(step), keys, at, count);
    } else {
      Buffer tile = tile(count);
      for (int done = 0; done < count; done += TILE) {
        int part = Math.min(TILE, count - done);
        Copies.run(
            type, buffer, offset + (position + done) * step, step, tile, 0, type.byteSize(), part);
        widen(Objects.requireNonNull(tile.array()), 0, 1, keys, at + done, part);
      }
    }
    codec.encode(keys, at, at + count);
  }

  @Override
  public void write(long position, long[] keys, int count) {
    codec.decode(keys, count);
    Object array = array();
    if (array != null) {
      narrow(keys, 0, array, index(offset + position * step), index(step), count);
      return;
    }
    Buffer tile = tile(count);
    for (int done = 0; done < count; done += TILE) {
      int part = Math.min(TILE, count - done);
      narrow(keys, done, Objects.requireNonNull(tile.array()), 0, 1, part);
      Copies.run(
          type, tile, 0, type.byteSize(), buffer, offset + (position + done) * step, step, part);
    }
  }

  /** Reads the key at each of the {@code positions} in a range into the same range of keys. */
  void gather(long[] positions, long[] keys, int from, int to) {
    int spareBits = Long.SIZE - type.bitSize();
    for (int i = from; i < to; i++) {
      keys[i] = buffer.get(type, offset + positions[i] * step) << spareBits >> spareBits;
    }
    codec.encode(keys, from, to);
  }

  /** Copies a range to the same range of another row of this type. */
  void copyTo(Row target, long start, long count) {
    long to = target.offset + start * target.step;
    Copies.run(type, buffer, offset + start * step, step, target.buffer, to, target.step, count);
  }

  /** Exchanges two ranges that do not overlap, by way of a tile that holds either. */
  void swap(long first, long second, long count, Buffer tile) {
    Copies.run(type, buffer, offset + first * step, step, tile, 0, type.byteSize(), count);
    Copies.run(
        type, buffer, offset + second * step, step, buffer, offset + first * step, step, count);
    Copies.run(type, tile, 0, type.byteSize(), buffer, offset + second * step, step, count);
  }

  @Nullable Object array() {
    return ((offset | step) & (type.byteSize() - 1)) == 0 ? buffer.array(type) : null;
  }

  private int index(long bytes) {
    return (int) (bytes >> Integer.numberOfTrailingZeros(type.byteSize()));
  }

  private Buffer tile(int count) {
    return Buffer.ofArray(JavaArrays.allocate(type, Math.min(TILE, count)));
  }

  private static void widen(Object array, int from, int step, long[] bits, int at, int count) {
    switch (array) {
      case long[] longs -> JavaArrays.copy(longs, from, step, bits, at, 1, count);
      case double[] doubles when step == 1 && count >= SHORTEST_BULK ->
          MemorySegment.copy(
              MemorySegment.ofArray(doubles), JAVA_LONG, (long) from * Long.BYTES, bits, at, count);
      case double[] doubles -> {
        for (int i = 0; i < count; i++) {
          bits[at + i] = Double.doubleToRawLongBits(doubles[from + i * step]);
        }
      }
      case float[] floats -> {
        for (int i = 0; i < count; i++) {
          bits[at + i] = Float.floatToRawIntBits(floats[from + i * step]);
        }
      }
      case int[] ints when step == 1 -> {
        for (int i = 0; i < count; i++) {
          bits[at + i] = ints[from + i];
        }
      }
      case int[] ints -> {
        for (int i = 0; i < count; i++) {
          bits[at + i] = ints[from + i * step];
        }
      }
      default -> {
        for (int i = 0; i < count; i++) {
          bits[at + i] = JavaArrays.get(array, from + i * step);
        }
      }
    }
  }

  private static void narrow(long[] bits, int from, Object array, int at, int step, int count) {
    switch (array) {
      case long[] longs -> JavaArrays.copy(bits, from, 1, longs, at, step, count);
      case double[] doubles when step == 1 && count >= SHORTEST_BULK ->
          MemorySegment.copy(
              bits, from, MemorySegment.ofArray(doubles), JAVA_LONG, (long) at * Long.BYTES, count);
      case double[] doubles -> {
        for (int i = 0; i < count; i++) {
          doubles[at + i * step] = Double.longBitsToDouble(bits[from + i]);
        }
      }
      case float[] floats -> {
        for (int i = 0; i < count; i++) {
          floats[at + i * step] = Float.intBitsToFloat((int) bits[from + i]);
        }
      }
      case int[] ints when step == 1 -> {
        for (int i = 0; i < count; i++) {
          ints[at + i] = (int) bits[from + i];
        }
      }
      case int[] ints -> {
        for (int i = 0; i < count; i++) {
          ints[at + i * step] = (int) bits[from + i];
        }
      }
      default -> {
        for (int i = 0; i < count; i++) {
          JavaArrays.set(array, at + i * step, bits[from + i]);
        }
      }
    }
  }
}
