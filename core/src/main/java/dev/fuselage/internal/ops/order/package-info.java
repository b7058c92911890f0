/** Operations that sort, search and count. */
@NullMarked
package dev.fuselage.internal.ops.order;

import org.jspecify.annotations.NullMarked;
