/**
 * Maps, reductions, scans and filters on any memory, with their shapes and strides as arguments.
 * Each is cut into slabs for threads, and each slab is a few sweeps of one nest.
 */
@NullMarked
package dev.fuselage.internal.cpu.run;

import org.jspecify.annotations.NullMarked;
