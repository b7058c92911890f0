/**
 * The implementation of the public array type, and the few forms from which every operation is
 * composed. Arguments are checked for memory safety here; NumPy's rules are the callers' job.
 */
@NullMarked
package dev.fuselage.internal.array;

import org.jspecify.annotations.NullMarked;
