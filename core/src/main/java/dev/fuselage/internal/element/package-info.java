/**
 * Single elements, for the script module: ufuncs on their bits, bytecode that computes the same,
 * and the Java arrays that hold them. No ufunc's formula is stated here; each comes from its table.
 */
@NullMarked
package dev.fuselage.internal.element;

import org.jspecify.annotations.NullMarked;
