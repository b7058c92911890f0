/**
 * The CPU back end. A kernel's loop is cut into tiles that fit the first-level cache, and its
 * function into stages, each a flat loop over a tile in a generated class.
 */
@NullMarked
package dev.fuselage.internal.cpu;

import org.jspecify.annotations.NullMarked;
