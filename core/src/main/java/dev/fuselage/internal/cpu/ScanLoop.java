package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.tile.Tiler;
import dev.fuselage.internal.cpu.tile.Tiling;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Scans each line strictly in order, on one thread; many lines may share a vector. */
final class ScanLoop implements TiledLoop {
  private final Kernel.Scan scan;
  private final Tiling tiling;
  private final Pipeline step;
  private final Finisher finisher;

  ScanLoop(Kernel.Scan scan, Nest nest) {
    Producer producer = scan.producer();
    this.scan = scan;
    this.tiling =
        Tiler.choose(
            nest, Tiler.Order.LINES, Grain.lanes(producer), Tiler.Work.of(producer.function()));
    this.step =
        ScanStep.of(producer, scan.fold(), scan.lastOnly(), tiling, tiling.foldedLanes() > 1);
    this.finisher = Finisher.of(scan.fold());
  }

  @Override
  public LongConsumer newWorker(Walker walker, @Nullable Binding[] slots, CpuContext context) {
    Producer producer = scan.producer();
    boolean[] started = new boolean[1];
    Object[] tuples = Tuples.allocate(scan.fold().combiner().types(), tiling.keptLanes());
    Frame frame = Producers.newFrame(step, producer, walker, slots, context.tier());
    int firstOutput = ScanStep.bind(frame, producer, scan.fold(), started, tuples);
    Frame finish =
        scan.lastOnly()
            ? finisher.newFrame(
                tuples, tiling.keptLanes(), walker, producer.inputs().size(), context.tier())
            : null;
    if (finish == null) {
      walker.write(producer.inputs().size(), scan.writes().size(), frame, firstOutput);
    }
    long blocks = tiling.foldedBlocks();
    return keptBlock -> {
      for (long block = 0; block < blocks; block++) {
        context.checkInterrupt();
        walker.enter(keptBlock, block);
        do {
          started[0] = block > 0;
          do {
            frame.run(walker.lanes());
            started[0] = true;
          } while (walker.nextFoldedRow());
          if (finish != null && block == blocks - 1) {
            finish.run(walker.keptLanes());
          }
        } while (walker.nextKeptRow());
        walker.leave();
      }
      walker.storeTotals();
    };
  }

  @Override
  public Tiling tiling() {
    return tiling;
  }

  @Override
  public long blockWork() {
    return (long)
        ((double) tiling.blockSize() * tiling.foldedBlocks() * Grain.work(scan.producer()));
  }

  @Override
  public List<Pipeline> pipelines() {
    return scan.lastOnly() ? List.of(step, finisher.pipeline()) : List.of(step);
  }
}
