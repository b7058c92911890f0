/**
 * Counter-based random numbers: a draw is a pure function of a key and a position, so it fuses like
 * any other map, and is the same in any order of evaluation.
 */
@NullMarked
package dev.fuselage.internal.random;

import org.jspecify.annotations.NullMarked;
