/**
 * The choices between a kernel and its nests: bands of rows, slabs for threads, the axis that holds
 * the lanes, tiles, and the stages of a function.
 */
@NullMarked
package dev.fuselage.internal.cpu.schedule;

import org.jspecify.annotations.NullMarked;
