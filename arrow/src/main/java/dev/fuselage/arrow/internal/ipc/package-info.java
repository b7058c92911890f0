/**
 * Arrow's IPC formats, read one column at a time. Arrow's own readers load and decompress every
 * column of a record batch, and fail on the whole file for one type that they lack.
 */
@NullMarked
package dev.fuselage.arrow.internal.ipc;

import org.jspecify.annotations.NullMarked;
