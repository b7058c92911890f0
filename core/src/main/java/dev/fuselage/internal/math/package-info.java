/**
 * Elementary functions, written once in the scalar language, so that every back end gives the same
 * bits. Each reduces its argument to a short interval and evaluates a polynomial there.
 *
 * <p>The code is shaped for SIMD: it has no tables, and it moves between floats and integers with
 * bit casts, because AVX2 has no conversions for 64-bit lanes.
 */
@NullMarked
package dev.fuselage.internal.math;

import org.jspecify.annotations.NullMarked;
