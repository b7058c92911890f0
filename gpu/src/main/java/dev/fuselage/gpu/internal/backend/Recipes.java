package dev.fuselage.gpu.internal.backend;

import dev.fuselage.gpu.internal.algorithm.GroupBudget;
import dev.fuselage.gpu.internal.algorithm.Recipe;
import dev.fuselage.gpu.internal.code.Launch;
import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.internal.plan.Kernel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The recipes of one kernel. Its code depends on how its operands are aligned, which is known only
 * when its slots are bound, and on the limits of that very code, which only the compiler can tell.
 */
final class Recipes {
  private static final int MOST_KEPT = 256;

  private final Kernel kernel;
  private final Launcher launcher;
  private final Capabilities device;
  private final Map<Key, Recipe> kept = new ConcurrentHashMap<>();

  private record Key(Map<Integer, Long> origins, boolean defersChecks) {}

  Recipes(Kernel kernel, GpuBackend backend) {
    this.kernel = kernel;
    this.launcher = backend.launcher();
    this.device = backend.driver().capabilities();
  }

  /** A recipe all of whose launches the device takes, for slots that start at these bytes. */
  Recipe fitted(Map<Integer, Long> origins) {
    if (kept.size() > MOST_KEPT) {
      kept.clear();
    }
    return kept.computeIfAbsent(new Key(origins, launcher.defersChecks()), _ -> fit(origins));
  }

  /** The one that has run on aligned slots, or else the first to try. This compiles nothing. */
  Recipe toExplain() {
    Recipe known = kept.get(new Key(Map.of(), false));
    return known != null ? known : write(GroupBudget.of(device.limits()), Map.of());
  }

  /** The launches of a recipe share tile sizes, so all are written again if one does not fit. */
  private Recipe fit(Map<Integer, Long> origins) {
    GroupBudget budget = GroupBudget.of(device.limits());
    while (true) {
      Recipe recipe = write(budget, origins);
      GroupBudget tried = budget;
      for (Launch launch : recipe.launches()) {
        budget = tried.fitting(launcher.limitsOf(launch), launch.geometry().group().getFirst());
        if (!budget.equals(tried)) {
          break;
        }
      }
      if (budget.equals(tried)) {
        String name = "a kernel on " + device.name();
        recipe.launches().forEach(it -> launcher.limitsOf(it).check(it.geometry(), name));
        return recipe;
      }
    }
  }

  private Recipe write(GroupBudget budget, Map<Integer, Long> origins) {
    return Recipe.of(kernel, device, budget, slot -> origins.getOrDefault(slot, 0L));
  }
}
