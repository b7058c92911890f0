/**
 * SciPy's special functions, in the scalar language. Start at {@link
 * dev.fuselage.internal.math.special.SpecialFunction}.
 */
@NullMarked
package dev.fuselage.internal.math.special;

import org.jspecify.annotations.NullMarked;
