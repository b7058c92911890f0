package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.run.Description;
import dev.fuselage.internal.runtime.Binding;
import org.jspecify.annotations.Nullable;

/** A kernel as the CPU runs it. */
interface CpuKernel {
  void run(@Nullable Binding[] slots);

  void describe(Description description);
}
