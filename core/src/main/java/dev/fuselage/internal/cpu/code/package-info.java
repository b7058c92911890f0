/**
 * Turns a scalar function into JVM classes. A {@link dev.fuselage.internal.cpu.code.Pipeline} is
 * the function cut into stages, each a flat loop over primitive arrays, in a scalar and a Vector
 * API form.
 */
@NullMarked
package dev.fuselage.internal.cpu.code;

import org.jspecify.annotations.NullMarked;
