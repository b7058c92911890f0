/**
 * Chooses between a nest's scalar and vector code. Vector API code is many times slower than scalar
 * code until the JIT has optimised it, so it is warmed in the background, and runs once it wins.
 */
@NullMarked
package dev.fuselage.internal.cpu.jit;

import org.jspecify.annotations.NullMarked;
