/**
 * The array graph: what is to be computed, with concrete shapes.
 *
 * <p>A {@link dev.fuselage.internal.graph.Node} is a flat run of elements that never change.
 * Slicing, transposing and broadcasting are not nodes, but the layout of the {@link
 * dev.fuselage.internal.graph.View} through which one node reads another.
 */
@NullMarked
package dev.fuselage.internal.graph;

import org.jspecify.annotations.NullMarked;
