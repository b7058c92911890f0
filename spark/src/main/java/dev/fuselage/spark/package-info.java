/**
 * Fused kernels on Apache Spark. {@link dev.fuselage.spark.Batches} computes on a Dataset's
 * columns, and {@link dev.fuselage.spark.NpyShards} reads a folder of arrays as one.
 */
@NullMarked
package dev.fuselage.spark;

import org.jspecify.annotations.NullMarked;
