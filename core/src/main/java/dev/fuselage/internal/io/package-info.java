/** Moves elements between arrays and files: streams, mappings and atomic saves. */
@NullMarked
package dev.fuselage.internal.io;

import org.jspecify.annotations.NullMarked;
