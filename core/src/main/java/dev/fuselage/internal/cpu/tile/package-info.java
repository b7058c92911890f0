/**
 * Cuts an n-d loop into blocks, and each block into rows that generated code can run: flat, and in
 * primitive arrays. Whatever is strided, or lies in other memory, is copied through a tile.
 */
@NullMarked
package dev.fuselage.internal.cpu.tile;

import org.jspecify.annotations.NullMarked;
