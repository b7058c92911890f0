/** Memory: buffers on the heap or off it, where elements lie in them, and copies between them. */
@NullMarked
package dev.fuselage.internal.memory;

import org.jspecify.annotations.NullMarked;
