/** Operations that users add: their shapes, and their Java bodies. */
@NullMarked
package dev.fuselage.internal.ops.custom;

import org.jspecify.annotations.NullMarked;
