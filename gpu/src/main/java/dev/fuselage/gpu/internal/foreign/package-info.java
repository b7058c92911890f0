/** Runs code that Fuselage did not generate on its arrays. */
@NullMarked
package dev.fuselage.gpu.internal.foreign;

import org.jspecify.annotations.NullMarked;
