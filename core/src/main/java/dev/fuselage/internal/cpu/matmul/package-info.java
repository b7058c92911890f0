/**
 * Products of float matrices on the CPU.
 *
 * <p>Every path adds in the same order: a chain of fused multiply-adds from zero over each {@code
 * SumOrder.CHAIN} terms, and then those partial sums in chains of the same length. So the bits
 * depend on the shapes and values alone, never on threads, vector width or tier.
 */
@NullMarked
package dev.fuselage.internal.cpu.matmul;

import org.jspecify.annotations.NullMarked;
