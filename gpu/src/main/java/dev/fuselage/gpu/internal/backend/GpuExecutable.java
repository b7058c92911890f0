package dev.fuselage.gpu.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.fuselage.gpu.internal.algorithm.Recipe;
import dev.fuselage.gpu.internal.code.Launch;
import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Binding;
import java.lang.ref.Reference;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A kernel on a GPU. */
final class GpuExecutable implements Backend.Executable {
  /** No code depends on more of an origin than its remainder by this. */
  private static final long ALIGNMENT = 16;

  private final GpuBackend backend;
  private final BitSet written;
  private final Set<Integer> touched;
  private final Recipes recipes;

  GpuExecutable(Kernel kernel, GpuBackend backend) {
    this.recipes = new Recipes(kernel, backend);
    this.backend = backend;
    this.written =
        kernel instanceof Kernel.Fused fused ? fused.producer().writtenSlots() : new BitSet();
    kernel.writes().forEach(write -> written.set(write.slot()));
    this.touched = kernel.slots();
  }

  @Override
  public void run(@Nullable Binding[] slots) {
    Map<Integer, Long> origins = new HashMap<>();
    for (int slot : touched) {
      if (slots[slot] instanceof Binding bound && (bound.origin() & (ALIGNMENT - 1)) != 0) {
        origins.put(slot, bound.origin() & (ALIGNMENT - 1));
      }
    }
    Recipe recipe = recipes.fitted(origins);
    Map<Integer, Block> scratch = new HashMap<>();
    try {
      recipe
          .scratchBytes()
          .forEach((slot, bytes) -> scratch.put(slot, backend.memory().allocate(bytes, false)));
      for (Launch launch : recipe.launches()) {
        backend
            .launcher()
            .launch(
                launch,
                launch.numbersMovedBy(
                    slot ->
                        !scratch.containsKey(slot) && slots[slot] instanceof Binding bound
                            ? bound.origin() & -ALIGNMENT
                            : 0),
                slot ->
                    scratch.get(slot) instanceof Block own
                        ? own
                        : Block.of(requireNonNull(slots[slot]).buffer()),
                slot -> written.get(slot) || scratch.containsKey(slot));
      }
    } finally {
      scratch.values().forEach(Block::release);
      Reference.reachabilityFence(slots);
    }
  }

  @Override
  public String summary() {
    List<Launch> launches = recipes.toExplain().launches();
    return "%d %s %s%s%s"
        .formatted(
            launches.size(),
            backend.driver().dialect(),
            launches.size() == 1 ? "launch" : "launches",
            launches.isEmpty()
                ? ""
                : launches.stream()
                    .map(launch -> launch.skeleton().toString())
                    .distinct()
                    .collect(Collectors.joining(", ", ": ", "")),
            launches.stream().anyMatch(Launch::emulatesFloat64) ? ", with float64 emulated" : "");
  }

  @Override
  public String source() {
    return recipes.toExplain().launches().stream()
        .map(Launch::body)
        .distinct()
        .collect(Collectors.joining("\n"));
  }
}
