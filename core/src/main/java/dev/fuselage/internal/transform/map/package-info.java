/** The derivatives of a scalar function that is applied at every index of a space, as arrays. */
@NullMarked
package dev.fuselage.internal.transform.map;

import org.jspecify.annotations.NullMarked;
