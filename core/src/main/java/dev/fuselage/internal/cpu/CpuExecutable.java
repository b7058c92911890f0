package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.run.Description;
import dev.fuselage.internal.memory.MemoryFaults;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Binding;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/** Runs a kernel for the runtime. */
final class CpuExecutable implements Backend.Executable {
  private final CpuKernel kernel;

  /** A recording asks for it at every run. */
  private volatile @Nullable Description description;

  CpuExecutable(CpuKernel kernel) {
    this.kernel = kernel;
  }

  @Override
  public void run(@Nullable Binding[] slots) {
    try {
      kernel.run(slots);
    } catch (InternalError fault) {
      throw MemoryFaults.explain(fault);
    } finally {
      Reference.reachabilityFence(slots);
    }
  }

  @Override
  public String summary() {
    return describe().summary();
  }

  @Override
  public String source() {
    return describe().source();
  }

  private Description describe() {
    Description known = description;
    if (known == null) {
      known = new Description();
      kernel.describe(known);
      description = known;
    }
    return known;
  }
}
