package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.Locale;

/**
 * Work that is no loop over elements, for which each back end has code of its own. Each is a record
 * and part of a plan's key, so its components hold whatever its code depends on.
 */
public sealed interface Algorithm
    permits Algorithm.Ordering,
        Algorithm.Matmul,
        Custom,
        Factorisation,
        Fourier,
        Iteration,
        Recurrence {

  /** What explanations call it. */
  default String title() {
    return getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  /** Whether running it may throw. */
  default boolean mayFail() {
    return false;
  }

  /** Whether it refers to a user's objects, whose class loader no cache may keep alive. */
  default boolean holdsUsersCode() {
    return false;
  }

  /** Sorting and its kin. */
  sealed interface Ordering extends Algorithm {}

  /** Sorts each row of one operand along its last axis, with NaN last. The result has its shape. */
  record Sort() implements Ordering {}

  /** The I64 positions within each row that would sort it stably, with NaN last. */
  record Argsort() implements Ordering {}

  /**
   * The elements that {@link Sort} would put at some positions of each row, which is not empty. The
   * second operand holds those I64 positions, each clamped to the row, and has the result's shape.
   */
  record Select() implements Ordering {}

  /**
   * As {@link Sort} or {@link Argsort}, but only some ranks need hold what they would there, with
   * the rest in any order between them. The second operand is an I64 vector of one or more such
   * ranks, which increase and lie within a row.
   */
  record Partition(boolean wantsPositions) implements Ordering {}

  /**
   * As {@link Argsort}, for rows of tuples: each operand is one field.
   *
   * @param before takes two tuples, and tells whether the first must come before the second
   * @param tableCount how many of the last operands are the function's tables instead
   * @param argumentCount how many operands before those are 0-d, and follow the two tuples
   */
  record ArgsortBy(ScalarFunction before, int argumentCount, int tableCount) implements Ordering {
    @Override
    public boolean mayFail() {
      return before.hasEffect();
    }
  }

  /**
   * Multiplies F32 or F64 operands of shapes (batch..., m, k) and (batch..., k, n), whose batch
   * axes are already broadcast, for a result of shape (batch..., m, n).
   */
  record Matmul() implements Algorithm {
    public static final long MOST_SHORT_TERMS = Threshold.SHORT_PRODUCT.value();

    /** Whether so many sums, of {@code depth} terms each, are one short loop on the CPU. */
    public static boolean isShort(long sums, long depth) {
      return (double) sums * (double) Math.max(depth, 1) <= MOST_SHORT_TERMS;
    }
  }
}
