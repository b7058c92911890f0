/**
 * Loops for small and middling arrays, which take their shapes and strides as arguments. Generated
 * code depends on the function alone, so a new shape compiles nothing.
 */
@NullMarked
package dev.fuselage.internal.cpu.direct;

import org.jspecify.annotations.NullMarked;
