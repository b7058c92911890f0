package dev.fuselage.gpu.internal.code;

import dev.fuselage.gpu.internal.driver.Geometry;
import dev.fuselage.internal.scalar.Failure;
import java.util.List;

/**
 * One run of one kernel.
 *
 * @param body the kernel's text, but for a dialect's prelude
 * @param slots whose buffers are the first arguments; the record of a failure comes next
 * @param bundled whether they are too many, so that one buffer holds copies of them all; where each
 *     starts in it then follows the numbers
 * @param numbers the last argument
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
    boolean numbersFit,
    List<Check> checks) {

  /** A way to fail, and how many details it records. */
  public record Check(Failure failure, int detailCount) {}
}
