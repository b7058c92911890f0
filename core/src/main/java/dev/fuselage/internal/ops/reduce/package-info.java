/** Reductions and scans, with NumPy's rules for axes, dtypes and empty arrays. */
@NullMarked
package dev.fuselage.internal.ops.reduce;

import org.jspecify.annotations.NullMarked;
