/**
 * What the Fourier transforms of all back ends share: their formulas, in the scalar language, and
 * the ways from real lines and awkward lengths to complex lines of a good length.
 */
@NullMarked
package dev.fuselage.internal.fourier;

import org.jspecify.annotations.NullMarked;
