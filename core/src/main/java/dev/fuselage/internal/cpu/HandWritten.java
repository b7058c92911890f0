package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.run.Description;
import dev.fuselage.internal.runtime.Binding;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A kernel that needs no generated code. */
record HandWritten(String strategy, Consumer<@Nullable Binding[]> action) implements CpuKernel {
  static final HandWritten NOTHING = new HandWritten("nothing, as there are no elements", _ -> {});

  @Override
  public void run(@Nullable Binding[] slots) {
    action.accept(slots);
  }

  @Override
  public void describe(Description description) {
    description.add(strategy);
  }
}
