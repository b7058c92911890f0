/** Derivatives of scalar functions, as scalar functions. */
@NullMarked
package dev.fuselage.internal.derivative;

import org.jspecify.annotations.NullMarked;
