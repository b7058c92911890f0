/** Draws arrays as pictures, with no fonts and no display. */
@NullMarked
package dev.fuselage.internal.io.plot;

import org.jspecify.annotations.NullMarked;
