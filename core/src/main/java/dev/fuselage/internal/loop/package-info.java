/**
 * The language between a kernel and its code.
 *
 * <p>Every loop that the CPU runs is one {@link dev.fuselage.internal.loop.LoopNest}: rows, around
 * lanes, around terms. A kernel's own {@link dev.fuselage.internal.loop.Axis axes} are ordered,
 * merged and split until three of them can play those parts, and an {@link
 * dev.fuselage.internal.loop.Unrolling} says how many rows and lanes go side by side.
 */
@NullMarked
package dev.fuselage.internal.loop;

import org.jspecify.annotations.NullMarked;
