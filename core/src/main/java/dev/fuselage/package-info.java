/** Lazy n-d arrays with NumPy's semantics. Start at {@link dev.fuselage.Nd}. */
@NullMarked
package dev.fuselage;

import org.jspecify.annotations.NullMarked;
