/** The driver for CUDA 12 and 13, through the driver API and NVRTC. */
@NullMarked
package dev.fuselage.gpu.internal.cuda;

import org.jspecify.annotations.NullMarked;
