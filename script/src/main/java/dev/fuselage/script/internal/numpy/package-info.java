/** The {@code numpy} module: Python's calling conventions over the public Java API. */
@NullMarked
package dev.fuselage.script.internal.numpy;

import org.jspecify.annotations.NullMarked;
