/** Indexing: slices that make views, and index arrays and masks that gather and scatter. */
@NullMarked
package dev.fuselage.internal.ops.index;

import org.jspecify.annotations.NullMarked;
