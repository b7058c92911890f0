package dev.fuselage.internal.random;

import dev.fuselage.internal.scalar.Value;
import java.util.function.UnaryOperator;

/**
 * An endless run of {@link Block}s that belongs to one position of a key. A counter's first word is
 * the position. Its second has a path in the upper half, which names a part of a compound draw, and
 * twice the number of the attempt in the lower, so that it is never {@link Draws#SPLIT}.
 *
 * @param regimes is shown each test that chooses between algorithms, and may answer with a constant
 */
record Substream(Draws key, Value position, long path, UnaryOperator<Value> regimes) {
  /** From the second word of one attempt's counter to that of the next. */
  static final long ATTEMPT_STEP = 2;

  private static final int PARTS = 8;

  /** An independent substream, another for each index from 1 to 7. */
  Substream part(int index) {
    return new Substream(key, position, path * PARTS + index, regimes);
  }

  /** The second word of the first attempt's counter. */
  Value number() {
    return position.like(path << Integer.SIZE);
  }

  Block block() {
    return Block.of(key, position, number());
  }

  /** That of the first block, for a draw that needs no more. */
  Value uniform() {
    // The routine is compiled once for all kernels.
    return path == 0 ? Block.uniformOf(key.bits(position)) : block().uniform();
  }

  Value exponential() {
    return Numerals.log(uniform()).neg();
  }

  /** The condition, or its value if the call's parameters settle it: one arm then costs nothing. */
  Value regime(Value condition) {
    return regimes.apply(condition);
  }
}
