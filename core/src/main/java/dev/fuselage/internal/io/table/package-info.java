/** The columns of a table, whatever their source: numbers, text and times. */
@NullMarked
package dev.fuselage.internal.io.table;

import org.jspecify.annotations.NullMarked;
