package dev.fuselage.gpu.internal.backend;

import dev.fuselage.gpu.internal.driver.Dialect;
import dev.fuselage.gpu.internal.opencl.OpenCl;

/** The devices called {@code opencl}. */
public final class OpenClProvider extends GpuProvider {
  public OpenClProvider() {
    super(Dialect.OPENCL, OpenCl::devices);
  }
}
