/** The rules of {@code numpy.linalg}: dtypes, shapes and batches, over the factorisations. */
@NullMarked
package dev.fuselage.internal.ops.linalg;

import org.jspecify.annotations.NullMarked;
