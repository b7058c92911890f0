/** Batching: from the graph of one example to the graph of many. */
@NullMarked
package dev.fuselage.internal.transform.batch;

import org.jspecify.annotations.NullMarked;
