/** NumPy's rules for Fourier transforms. */
@NullMarked
package dev.fuselage.internal.ops.spectral;

import org.jspecify.annotations.NullMarked;
