/**
 * What the driver asks of the executors. A Spark Connect client loads these classes, so they name
 * nothing beyond Spark's public SQL API.
 */
@NullMarked
package dev.fuselage.spark.internal.job;

import org.jspecify.annotations.NullMarked;
