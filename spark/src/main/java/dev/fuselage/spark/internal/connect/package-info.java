/** Jobs through the public Dataset API alone, which is all that a Spark Connect client has. */
@NullMarked
package dev.fuselage.spark.internal.connect;

import org.jspecify.annotations.NullMarked;
