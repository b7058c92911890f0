package dev.fuselage.internal.record;

import dev.fuselage.internal.memory.Threshold;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Step} that is compiled once enough elements have gone without it to repay that. */
public final class LazyStep {
  private static final long ENOUGH = Threshold.REFLECTED_ELEMENTS.value();

  /** A lost count only delays the step, and a lost race builds it again. */
  private long elements;

  private volatile @Nullable Step step;

  /** The step for {@code count} more elements; null if it is too soon, or there can be none. */
  public @Nullable Step stepFor(long count, Supplier<@Nullable Step> compile) {
    Step known = step;
    if (known == null) {
      elements += count;
      if (elements >= ENOUGH) {
        elements = 0;
        known = compile.get();
        step = known;
      }
    }
    return known;
  }
}
