/** Turns a script's text into a syntax tree. */
@NullMarked
package dev.fuselage.script.internal.syntax;

import org.jspecify.annotations.NullMarked;
