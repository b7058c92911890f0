/** Runs numbered tasks on a shared pool, and ends them on an interrupt. */
@NullMarked
package dev.fuselage.internal.cpu.threads;

import org.jspecify.annotations.NullMarked;
