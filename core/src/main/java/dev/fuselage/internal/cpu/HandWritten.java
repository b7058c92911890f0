package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.runtime.Binding;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A kernel that needs no generated code. */
record HandWritten(String strategy, BiConsumer<@Nullable Binding[], CpuContext> action)
    implements CpuKernel {
  static final HandWritten NOTHING =
      new HandWritten("nothing, as there are no elements", (slots, context) -> {});

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    action.accept(slots, context);
  }

  @Override
  public List<Pipeline> pipelines() {
    return List.of();
  }
}
