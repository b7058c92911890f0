/** Evaluates nodes on a back end, by a schedule or by short loops. */
@NullMarked
package dev.fuselage.internal.runtime;

import org.jspecify.annotations.NullMarked;
