/** Elements of several fields: their Java values, views of their fields, and their order. */
@NullMarked
package dev.fuselage.internal.record;

import org.jspecify.annotations.NullMarked;
