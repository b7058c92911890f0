/** Delimited text: rows, numbers as people spell them, and tables under a header. */
@NullMarked
package dev.fuselage.internal.io.csv;

import org.jspecify.annotations.NullMarked;
