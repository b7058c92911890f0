/**
 * Makes a lambda that indexes arrays by hand as quick as the same work on slices. Its loop is cut
 * into an interior and edges, until the indices alone decide its boundary tests and bounds checks;
 * its loads and stores are then plain strided operands.
 */
@NullMarked
package dev.fuselage.internal.loop.peel;

import org.jspecify.annotations.NullMarked;
