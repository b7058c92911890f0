/**
 * Element-wise functions: which dtypes they compute in, and their formulas in the scalar language.
 */
@NullMarked
package dev.fuselage.internal.ufunc;

import org.jspecify.annotations.NullMarked;
