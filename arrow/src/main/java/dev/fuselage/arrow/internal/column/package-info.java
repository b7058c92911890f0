/** From Arrow's buffers to arrays, whether they come from a file or from a vector. */
@NullMarked
package dev.fuselage.arrow.internal.column;

import org.jspecify.annotations.NullMarked;
