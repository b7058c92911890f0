/** Arrays to and from Apache Arrow's vectors, record batches and IPC files. */
@NullMarked
package dev.fuselage.arrow;

import org.jspecify.annotations.NullMarked;
