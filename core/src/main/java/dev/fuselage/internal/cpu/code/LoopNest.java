package dev.fuselage.internal.cpu.code;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.runtime.Events;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Three counted loops around a function with no results, as one would write them in Java. It needs
 * no tiles and keeps no state, and it takes the steps in order.
 *
 * <p>The function's first parameters are the loops' int counters, from the outermost. The rest come
 * from two arrays of bits.
 */
public abstract class LoopNest {
  /** The number of loops. */
  public static final int DEPTH = 3;

  private static final Cache<List<?>, Optional<LoopNest>> CACHE =
      Caffeine.newBuilder().maximumSize(1024).executor(Runnable::run).build();

  LoopNest() {}

  /**
   * The nest of a function, or null if that is too long for one method.
   *
   * @param sharedCount how many parameters come from the first array
   */
  public static @Nullable LoopNest of(ScalarFunction function, int sharedCount) {
    return CACHE
        .get(
            List.of(function, sharedCount),
            _ ->
                Optional.ofNullable(
                    Events.compiling(
                        "scalar", () -> GeneratedClass.compileNest(function, sharedCount))))
        .orElse(null);
  }

  /** Runs the function at each of {@code planes x rows x lanes} steps, of which there are some. */
  public final void run(Tables tables, long[] shared, long[] own, int planes, int rows, int lanes) {
    run(tables.all, shared, own, planes, rows, lanes);
  }

  abstract void run(Table[] tables, long[] shared, long[] own, int planes, int rows, int lanes);

  /** The memory of a call, which nests on any threads may share. */
  public static final class Tables {
    private final Table[] all;

    public Tables(List<Region> regions) {
      this.all = new Table[regions.size()];
      for (int i = 0; i < all.length; i++) {
        all[i] = Table.of(regions.get(i));
      }
    }
  }
}
