/** Runs NumPy programs on Fuselage. Start at {@link dev.fuselage.script.Script}. */
@NullMarked
package dev.fuselage.script;

import org.jspecify.annotations.NullMarked;
