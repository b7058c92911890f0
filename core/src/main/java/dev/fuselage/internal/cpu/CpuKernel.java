package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.runtime.Binding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel for which the loops are chosen and the code is looked up. */
interface CpuKernel {
  void run(@Nullable Binding[] slots, CpuContext context);

  /** The generated code that it runs. */
  List<Pipeline> pipelines();

  /** How it walks its elements, in a few words. */
  String strategy();
}
