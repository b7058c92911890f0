/** Sums of products: matrix products, Einstein sums, convolutions and norms. */
@NullMarked
package dev.fuselage.internal.ops.product;

import org.jspecify.annotations.NullMarked;
