package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.run.Loop;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the loops of recent short calls, since scheduling one takes as long as running it. A caller
 * takes its loop out while it runs, so no two share one.
 */
final class RecentLoops {
  private static final int PLACES = 256;

  private final AtomicReferenceArray<@Nullable Entry> entries = new AtomicReferenceArray<>(PLACES);

  /** All that a schedule depends on, but for its operands' layouts. */
  @SuppressWarnings("ArrayRecordComponent") // compared by its own method
  record Call(Form form, ScalarFunction function, long[] shape, long axes, @Nullable Fold fold) {
    boolean isLike(Call other) {
      return form == other.form
          && axes == other.axes
          && function.equals(other.function)
          && Arrays.equals(shape, other.shape)
          && (fold == other.fold
              || (fold != null && other.fold != null && fold.isLike(other.fold)));
    }
  }

  enum Form {
    MAP,
    REDUCTION,
    SCAN,
    PRODUCT
  }

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Entry(Call call, Layout[] layouts, Loop loop) {}

  /** Runs a call on Java arrays, with a loop from {@code scheduler} unless one is kept. */
  void run(Call call, LoopOperands operands, BiFunction<Call, LoopOperands, Loop> scheduler) {
    int place = placeOf(call, operands);
    Entry entry = entries.getAndSet(place, null);
    if (entry == null || !entry.call.isLike(call) || !areLike(entry.layouts, operands)) {
      Layout[] layouts = new Layout[operands.count()];
      Arrays.setAll(layouts, operands::layout);
      entry = new Entry(call, layouts, scheduler.apply(call, operands));
    }
    entry.loop.run(operands);
    entries.lazySet(place, entry);
    Reference.reachabilityFence(operands);
  }

  private static int placeOf(Call call, LoopOperands operands) {
    long hash =
        call.function.hashCode()
            + 31 * call.axes
            + (call.fold == null
                ? 0
                : call.fold.combiner().function().hashCode() + 7L * call.fold.finish().hashCode());
    for (int i = 0; i < operands.count(); i++) {
      hash =
          (hash * 31 + operands.layout(i).size()) * 31
              + operands.layout(i).strideBits()
              + operands.layout(i).evenStep();
    }
    return (int) ((hash * 0x9E3779B97F4A7C15L) >>> Integer.SIZE) & (PLACES - 1);
  }

  private static boolean areLike(Layout[] layouts, LoopOperands operands) {
    for (int i = 0; i < layouts.length; i++) {
      if (layouts[i] != operands.layout(i) && !layouts[i].equalsButForOffset(operands.layout(i))) {
        return false;
      }
    }
    return true;
  }
}
