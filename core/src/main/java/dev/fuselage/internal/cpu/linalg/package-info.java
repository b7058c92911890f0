/**
 * Dense linear algebra. {@link dev.fuselage.internal.cpu.linalg.Factorisations} is the way in.
 *
 * <p>Each algorithm is written once, for real and complex matrices, over views and {@code
 * Products}. How work is cut up depends on sizes alone wherever it could change a rounding, so the
 * bits are the same on any number of threads. In comments, A* is the conjugate transpose.
 */
@NullMarked
package dev.fuselage.internal.cpu.linalg;

import org.jspecify.annotations.NullMarked;
