/** The module {@code fuselage}: JAX's transformations of a script's functions. */
@NullMarked
package dev.fuselage.script.internal.transform;

import org.jspecify.annotations.NullMarked;
