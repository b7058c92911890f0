package dev.fuselage.gpu.internal.code;

import dev.fuselage.gpu.internal.driver.Geometry;
import dev.fuselage.internal.scalar.Failure;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/**
 * One run of one kernel.
 *
 * @param body the kernel's text, but for a dialect's prelude
 * @param slots whose buffers are the first arguments; the record of a failure comes next
 * @param bundled whether they are too many, so that one buffer holds copies of them all; where each
 *     starts in it then follows the numbers
 * @param numbers the last argument
 * @param starts for the position of each number that is an offset into a slot, that slot
 * @param numbersFit whether they can be passed by value, and not through memory
 * @param checks that may fail; the record of a failure starts with a position here, plus one
 */
public record Launch(
    Skeleton skeleton,
    String body,
    Geometry geometry,
    List<Integer> slots,
    boolean bundled,
    List<Long> numbers,
    Map<Integer, Integer> starts,
    boolean numbersFit,
    List<Check> checks,
    boolean emulatesFloat64) {

  /** A way to fail, and how many details it records. */
  public record Check(Failure failure, int detailCount) {}

  /** Its numbers, for slots that start so many bytes further into their buffers. */
  public long[] numbersMovedBy(IntToLongFunction shifts) {
    long[] moved = new long[numbers.size()];
    Arrays.setAll(moved, numbers::get);
    starts.forEach((position, slot) -> moved[position] += shifts.applyAsLong(slot));
    return moved;
  }

  /** The longs in its record of a failure; 0 if it cannot fail. */
  public int recordLength() {
    return checks.stream().mapToInt(check -> check.detailCount() + 1).max().orElse(0);
  }

  /** The exception for a record of a failure. */
  public RuntimeException failure(long[] record) {
    Check check = checks.get((int) record[0] - 1);
    return check.failure().toException(Arrays.copyOfRange(record, 1, 1 + check.detailCount()));
  }
}
