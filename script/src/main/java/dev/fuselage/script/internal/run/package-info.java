/** Runs a syntax tree. */
@NullMarked
package dev.fuselage.script.internal.run;

import org.jspecify.annotations.NullMarked;
