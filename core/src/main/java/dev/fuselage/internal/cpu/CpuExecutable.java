package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.run.Description;
import dev.fuselage.internal.memory.MemoryFaults;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Binding;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/** Runs a kernel for the runtime. */
record CpuExecutable(CpuKernel kernel) implements Backend.Executable {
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
    Description description = new Description();
    kernel.describe(description);
    return description;
  }
}
