/**
 * Runs small parallel loops without the planner. Sizes, scalars and arrays change from call to
 * call, so what is kept comes in layers, each of which depends on less than the one before:
 *
 * <ol>
 *   <li>A {@code PeeledCall} is the loop cut into parts and scheduled, for one {@code LoopKey}: the
 *       shape, and the scalars and bounds that its index arithmetic uses.
 *   <li>A {@code Specialisation} is the function for a part. It depends on which way the tests go,
 *       and on which accesses become operands, but on no number.
 * </ol>
 */
@NullMarked
package dev.fuselage.internal.cpu.unplanned;

import org.jspecify.annotations.NullMarked;
