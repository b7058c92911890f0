package dev.fuselage.internal.runtime;

import dev.fuselage.internal.memory.Region;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of a parallel loop, which a back end runs on host memory without the planner. It keeps
 * no array alive, and any number of threads may use it at once.
 */
public interface UnplannedLoop {
  /**
   * Binds one call, and touches no element; null if that call is better planned.
   *
   * @param scalars the canonical bits of the arguments that follow the indices
   */
  @Nullable Run bind(long[] shape, long[] scalars, List<Region> tables);

  /** One call, ready to run. */
  interface Run {
    void execute();

    /** A few words on how it runs. */
    String summary();
  }
}
