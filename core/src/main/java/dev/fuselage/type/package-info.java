/** The types of array elements. */
@NullMarked
package dev.fuselage.type;

import org.jspecify.annotations.NullMarked;
