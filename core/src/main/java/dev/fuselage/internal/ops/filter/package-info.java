/** Linear recursive filters. */
@NullMarked
package dev.fuselage.internal.ops.filter;

import org.jspecify.annotations.NullMarked;
