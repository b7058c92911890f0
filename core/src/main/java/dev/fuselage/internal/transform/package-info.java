/**
 * Derivatives, as passes from one traced graph to another. Every rule is written in array
 * operations, so a derivative fuses, runs on any device, and can be transformed again.
 *
 * <p>Here a complex number is a pair of reals, and reverse mode is a plain transpose.
 */
@NullMarked
package dev.fuselage.internal.transform;

import org.jspecify.annotations.NullMarked;
