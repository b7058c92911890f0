/** Runs schedules on a back end, and keeps lazy reads right while memory is written. */
@NullMarked
package dev.fuselage.internal.runtime;

import org.jspecify.annotations.NullMarked;
