package dev.fuselage.gpu.internal.backend;

import dev.fuselage.gpu.internal.cuda.Cuda;
import dev.fuselage.gpu.internal.driver.Dialect;

/** The devices called {@code cuda}. */
public final class CudaProvider extends GpuProvider {
  public CudaProvider() {
    super(Dialect.CUDA, Cuda::devices);
  }
}
