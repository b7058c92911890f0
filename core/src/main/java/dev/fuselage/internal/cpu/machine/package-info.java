/** What the processor can do, and the constants that fit the back end to it. */
@NullMarked
package dev.fuselage.internal.cpu.machine;

import org.jspecify.annotations.NullMarked;
