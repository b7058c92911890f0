/** Python's exceptions, and the place in the source that each one belongs to. */
@NullMarked
package dev.fuselage.script.internal.error;

import org.jspecify.annotations.NullMarked;
