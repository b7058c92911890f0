/** Tables from Apache Parquet files. */
@NullMarked
package dev.fuselage.parquet;

import org.jspecify.annotations.NullMarked;
