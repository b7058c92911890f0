package dev.fuselage.gpu.internal.driver;

import java.util.Locale;

/** The two languages in which kernels are written. */
public enum Dialect {
  OPENCL,
  CUDA;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
