/** What Fuselage needs of a GPU's programming interface, and the means to call a C library. */
@NullMarked
package dev.fuselage.gpu.internal.driver;

import org.jspecify.annotations.NullMarked;
