package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.tile.Tiling;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.runtime.Binding;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A loop whose blocks are independent, so that a band can run all of it on one thread. */
interface TiledLoop extends CpuKernel {
  Tiling tiling();

  /** One thread's state, which moves {@code walker}; it runs the kept block of a given number. */
  LongConsumer newWorker(Walker walker, @Nullable Binding[] slots, CpuContext context);

  /** The work in a kept block, in additions. */
  long blockWork();

  @Override
  default void run(@Nullable Binding[] slots, CpuContext context) {
    long blocks = tiling().keptBlocks();
    long step = Grain.blocksPerTask(blockWork());
    context.forEachWith(
        Math.ceilDiv(blocks, step),
        () -> {
          LongConsumer worker = newWorker(new Walker(tiling(), slots), slots, context);
          return task -> {
            long end = Math.min(blocks, (task + 1) * step);
            for (long block = task * step; block < end; block++) {
              worker.accept(block);
            }
          };
        });
  }

  @Override
  default String strategy() {
    return tiling().toString();
  }
}
