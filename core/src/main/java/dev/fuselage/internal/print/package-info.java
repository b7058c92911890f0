/** Numbers and arrays as text, character for character as NumPy writes them. */
@NullMarked
package dev.fuselage.internal.print;

import org.jspecify.annotations.NullMarked;
