package dev.fuselage.gpu;

import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.foreign.OwnKernel;
import dev.fuselage.internal.array.DeviceHandle;

/**
 * Compiled source. It is unloaded once it and its kernels are unreachable.
 *
 * {@snippet :
 * for (Gpu gpu : Gpu.available()) {
 *   String head = gpu.dialect() == CDialect.CUDA ? "extern \"C\" __global__" : "__kernel";
 *   GpuModule module = gpu.compile(KernelSource.of(head + " void rest() {}"));
 *   module.kernel("rest").launch(Grid.of(1));
 * }
 * }
 */
public final class GpuModule {
  private final DeviceHandle device;
  private final Driver.Program program;

  GpuModule(DeviceHandle device, Driver.Program program) {
    this.device = device;
    this.program = program;
  }

  /**
   * The kernel of this name.
   *
   * @throws IllegalArgumentException if there is none
   */
  public GpuKernel kernel(String name) {
    Driver.Entry entry = program.entry(name);
    if (entry == null) {
      throw new IllegalArgumentException(
          "the source has no kernel '" + name + "'; in CUDA, declare it extern \"C\"");
    }
    return new GpuKernel(name, new OwnKernel(name, entry, device));
  }
}
