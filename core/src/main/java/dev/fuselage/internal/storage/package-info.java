/** Versions of memory, and the writes that make them while lazy reads stay right. */
@NullMarked
package dev.fuselage.internal.storage;

import org.jspecify.annotations.NullMarked;
