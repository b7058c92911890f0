package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.runtime.Backend;
import java.lang.reflect.Executable;

/** Runs kernels on the CPU's threads and SIMD lanes. */
public record CpuBackend(int threads, Tier tier) implements Backend {
  @Override
  public Executable prepare(Kernel kernel) {
    throw new UnsupportedOperationException("the CPU back end runs no kernel yet");
  }
}
