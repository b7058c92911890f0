/**
 * What OpenCL and CUDA offer beyond running Fuselage's own kernels: your own source, and memory
 * shared with other libraries. Start at {@link dev.fuselage.gpu.Gpu}.
 */
@NullMarked
package dev.fuselage.gpu;

import org.jspecify.annotations.NullMarked;
