/** Writes the C declarations of dtypes and blobs, for C99, OpenCL C and CUDA. */
@NullMarked
package dev.fuselage.internal.cdecl;

import org.jspecify.annotations.NullMarked;
