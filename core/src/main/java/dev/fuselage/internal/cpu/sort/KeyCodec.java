package dev.fuselage.internal.cpu.sort;

import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

/**
 * A one-to-one map from an element's bits, extended by their sign, to a key of the same order.
 *
 * <p>A negative float has its magnitude flipped. Subtracting within the type's width then carries
 * the negative NaNs, or the upper half of an unsigned type, from the bottom round to the top.
 */
final class KeyCodec {
  private final long signBit;
  private final long flip;
  private final long rotation;
  private final @Nullable FloatScale scale;

  KeyCodec(ScalarType type) {
    signBit = 1L << (type.bitSize() - 1);
    flip = type.isFloat() ? signBit - 1 : 0;
    if (type.isFloat()) {
      rotation = flip - type.bitsOf(Double.POSITIVE_INFINITY);
    } else {
      rotation = type.isUnsigned() ? signBit : 0;
    }
    scale = type.isFloat() ? new FloatScale(rotation, Long.bitCount(rotation), 0, 0) : null;
  }

  /** Null unless the keys stand for floats. */
  @Nullable FloatScale scale() {
    return scale;
  }

  boolean isFloat() {
    return flip != 0;
  }

  /** The key of -0.0. That of 0.0 is the next. */
  long negativeZero() {
    return -1 - rotation;
  }

  /** The key of infinity. All keys above it are NaNs. */
  long infinity() {
    return flip - 2 * rotation;
  }

  void encode(long[] values, int from, int to) {
    if (rotation != 0) {
      for (int i = from; i < to; i++) {
        values[i] = wrapped(flipped(values[i]) - rotation);
      }
    }
  }

  void decode(long[] values, int count) {
    if (rotation != 0) {
      for (int i = 0; i < count; i++) {
        values[i] = flipped(wrapped(values[i] + rotation));
      }
    }
  }

  /** Gives both zeros one key, and all NaNs another, since they count as equal. */
  void mergeEquals(long[] keys, int from, int to) {
    if (isFloat()) {
      long negativeZero = negativeZero();
      long nan = infinity() + 1;
      for (int i = from; i < to; i++) {
        keys[i] = keys[i] == negativeZero ? negativeZero + 1 : Math.min(keys[i], nan);
      }
    }
  }

  // These two do without an arithmetic shift of longs, which AVX2 lacks.
  private long flipped(long bits) {
    return bits ^ (-(bits >>> 63) & flip);
  }

  private long wrapped(long bits) {
    return ((bits + signBit) & (2 * signBit - 1)) - signBit;
  }
}
