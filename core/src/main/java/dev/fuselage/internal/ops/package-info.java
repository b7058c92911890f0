/** NumPy's array operations, composed from the few forms that the engine has. */
@NullMarked
package dev.fuselage.internal.ops;

import org.jspecify.annotations.NullMarked;
