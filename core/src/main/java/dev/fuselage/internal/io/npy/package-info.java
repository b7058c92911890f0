/** NumPy's .npy format, and the .npz archives that hold it. */
@NullMarked
package dev.fuselage.internal.io.npy;

import org.jspecify.annotations.NullMarked;
