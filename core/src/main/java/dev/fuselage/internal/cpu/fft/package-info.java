/** Fourier transforms on the CPU. */
@NullMarked
package dev.fuselage.internal.cpu.fft;

import org.jspecify.annotations.NullMarked;
