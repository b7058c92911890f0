/**
 * The scalar language: what a kernel computes for one element.
 *
 * <p>A function is a straight list of typed instructions. There is no branch: a choice is a select,
 * and whatever may fail, touch memory or take long carries a <em>guard</em>, a bool that says
 * whether it runs. One form then serves scalar code, SIMD lanes and GPU threads alike.
 */
@NullMarked
package dev.fuselage.internal.scalar;

import org.jspecify.annotations.NullMarked;
