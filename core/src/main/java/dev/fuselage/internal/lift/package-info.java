/**
 * Turns a lambda's bytecode into a scalar function, by running it on symbols. Both sides of a
 * branch are run, each under a guard, and their values meet in selects. Start at {@code Lambdas},
 * then {@code Activation}.
 */
@NullMarked
package dev.fuselage.internal.lift;

import org.jspecify.annotations.NullMarked;
