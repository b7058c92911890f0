/** Python's built-in functions, the methods of its types, and its small standard modules. */
@NullMarked
package dev.fuselage.script.internal.builtin;

import org.jspecify.annotations.NullMarked;
