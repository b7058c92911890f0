/** Kernels as C text. One text serves both dialects, which differ only in the macros before it. */
@NullMarked
package dev.fuselage.gpu.internal.code;

import org.jspecify.annotations.NullMarked;
