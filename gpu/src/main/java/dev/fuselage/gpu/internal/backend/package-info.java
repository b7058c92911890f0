/** The back ends that the engine finds as services. */
@NullMarked
package dev.fuselage.gpu.internal.backend;

import org.jspecify.annotations.NullMarked;
