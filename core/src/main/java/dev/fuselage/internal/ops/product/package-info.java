/** Matrix products and norms. */
@NullMarked
package dev.fuselage.internal.ops.product;

import org.jspecify.annotations.NullMarked;
