/** Operations that rearrange, join and repeat elements. */
@NullMarked
package dev.fuselage.internal.ops.shape;

import org.jspecify.annotations.NullMarked;
