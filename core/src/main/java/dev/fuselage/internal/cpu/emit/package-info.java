/** Writes a loop nest, or a scalar function alone, as a hidden class. */
@NullMarked
package dev.fuselage.internal.cpu.emit;

import org.jspecify.annotations.NullMarked;
