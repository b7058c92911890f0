/** What the Arrow and Parquet modules share: a column put together from batches, with its nulls. */
@NullMarked
package dev.fuselage.internal.columnar;

import org.jspecify.annotations.NullMarked;
