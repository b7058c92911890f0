/**
 * The parallel algorithms behind {@code Vec}, composed from the engine's forms and the user's
 * lambdas.
 */
@NullMarked
package dev.fuselage.internal.vec;

import org.jspecify.annotations.NullMarked;
