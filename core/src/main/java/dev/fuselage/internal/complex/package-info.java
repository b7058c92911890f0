/**
 * Complex arithmetic in the scalar language, on pairs of float32 or float64. Special values follow
 * NumPy, which for the elementary functions is Annex G of C99.
 */
@NullMarked
package dev.fuselage.internal.complex;

import org.jspecify.annotations.NullMarked;
