/**
 * Turns a graph into kernels: which nodes are stored, which share a loop, and in what order the
 * loops run. Start at {@link dev.fuselage.internal.plan.Planner}.
 */
@NullMarked
package dev.fuselage.internal.plan;

import org.jspecify.annotations.NullMarked;
