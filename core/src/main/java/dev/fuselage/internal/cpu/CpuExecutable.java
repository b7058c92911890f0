package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.memory.MemoryFaults;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Binding;
import java.lang.ref.Reference;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives a kernel the threads that its memory allows. */
record CpuExecutable(CpuKernel kernel, List<Integer> touched, int threads, Tier tier)
    implements Backend.Executable {
  @Override
  public void run(@Nullable Binding[] slots) {
    boolean confined = false;
    for (int i = 0; i < touched.size(); i++) {
      confined |= slots[touched.get(i)] instanceof Binding binding && binding.buffer().isConfined();
    }
    try {
      kernel.run(slots, new CpuContext(confined ? 1 : threads, tier));
    } catch (InternalError fault) {
      throw MemoryFaults.explain(fault);
    } finally {
      Reference.reachabilityFence(slots);
    }
  }

  @Override
  public void warmUp() {
    kernel.pipelines().forEach(Pipeline::warmUp);
  }

  @Override
  public String summary() {
    List<Pipeline> pipelines = kernel.pipelines();
    return kernel.strategy()
        + (pipelines.isEmpty() ? "" : "; stages: " + pipelines.getFirst().summary(tier));
  }

  @Override
  public String source() {
    return kernel.pipelines().isEmpty()
        ? "// " + kernel.strategy()
        : kernel.pipelines().stream()
            .distinct()
            .map(pipeline -> pipeline.source(tier))
            .collect(Collectors.joining("\n"));
  }
}
