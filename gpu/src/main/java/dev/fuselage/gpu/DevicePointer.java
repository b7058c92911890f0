package dev.fuselage.gpu;

/**
 * Where an array starts in a device's memory; see {@link Gpu#lend}.
 *
 * {@snippet :
 * for (Gpu gpu : Gpu.available()) {
 *   gpu.lend(arange(10).eval().slice("2:"), pointer -> {
 *     assert pointer.handle() != 0 && pointer.offset() == 16;
 *   });
 * }
 * }
 *
 * @param handle a {@code cl_mem} or a {@code CUdeviceptr}
 * @param offset in bytes from the handle
 */
public record DevicePointer(long handle, long offset) {}
