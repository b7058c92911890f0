/** What an executor does: from column vectors to arrays, through a function, and back. */
@NullMarked
package dev.fuselage.spark.internal.batch;

import org.jspecify.annotations.NullMarked;
