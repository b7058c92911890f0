/** The driver for OpenCL 1.2 and later, through the system's ICD loader. */
@NullMarked
package dev.fuselage.gpu.internal.opencl;

import org.jspecify.annotations.NullMarked;
