/**
 * Jobs in the query plans of a classic session. A map starts as an expression, which Catalyst
 * resolves, prunes and moves like any other, and becomes an operator once optimization is over.
 */
@NullMarked
package dev.fuselage.spark.internal.plan;

import org.jspecify.annotations.NullMarked;
