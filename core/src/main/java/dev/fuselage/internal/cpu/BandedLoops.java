package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.tile.Nest;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs several loops on one band of rows after another, so that the band stays in cache. */
final class BandedLoops implements CpuKernel {
  /** Elements in the widest loop of a band. */
  private static final long BAND_SIZE = 1 << 13;

  /** A narrow loop beside a wide one should still get rows worth a call. */
  private static final long FEWEST_ROWS = 4;

  private final Kernel.Banded kernel;
  private final long rows;
  private final long height;
  private final long bandWork;
  private final List<TiledLoop> full;
  private final List<TiledLoop> last;

  BandedLoops(Kernel.Banded kernel) {
    this.kernel = kernel;
    this.rows = kernel.loops().getFirst().producer().shape()[0];
    long widest = 1;
    long rowWork = 0;
    for (Kernel.Loop loop : kernel.loops()) {
      long width = loop.producer().space().size() / rows;
      widest = Math.max(widest, width);
      rowWork += width * Grain.work(loop.producer());
    }
    this.height =
        Math.min(rows, Math.max(BAND_SIZE / widest, widest <= BAND_SIZE ? FEWEST_ROWS : 1));
    this.bandWork = height * rowWork;
    this.full = loopsOf(height);
    this.last = rows % height == 0 ? List.of() : loopsOf(rows % height);
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    long rowsPerTask = Grain.blocksPerTask(bandWork) * height;
    context.forEachWith(
        Math.ceilDiv(rows, rowsPerTask),
        () -> {
          @Nullable Binding[] own = slots.clone();
          for (Kernel.Local local : kernel.local()) {
            own[local.slot()] =
                new Binding(Allocator.allocate(local.element(), height * local.rowSize()), 0);
          }
          LongConsumer band = newWorker(full, own, context);
          return task -> {
            for (long row = task * rowsPerTask;
                row < Math.min(rows, (task + 1) * rowsPerTask);
                row += height) {
              (row + height <= rows ? band : newWorker(last, own, context)).accept(row);
            }
            Reference.reachabilityFence(own);
          };
        });
  }

  @Override
  public List<Pipeline> pipelines() {
    return full.stream().flatMap(loop -> loop.pipelines().stream()).toList();
  }

  @Override
  public String strategy() {
    return "bands of " + height + " rows";
  }

  private List<TiledLoop> loopsOf(long count) {
    UnaryOperator<Layout> firstRows = layout -> layout.slice(0, 0, count, 1);
    List<TiledLoop> loops = new ArrayList<>();
    for (Kernel.Loop loop : kernel.loops()) {
      Producer producer = Producers.relaid(loop.producer(), firstRows);
      List<Access> outputs = Producers.relaid(loop.outputs(), firstRows);
      loops.add(
          loop.reduction() instanceof Kernel.Reduction(long axes, Fold fold, List<Access> totals)
              ? new ReduceLoop(
                  producer,
                  outputs,
                  new Kernel.Reduction(axes, fold, Producers.relaid(totals, firstRows)))
              : MapLoop.of(producer, outputs));
    }
    return loops;
  }

  /** Runs the loops on the band that starts at a given row. */
  private LongConsumer newWorker(
      List<TiledLoop> loops, @Nullable Binding[] slots, CpuContext context) {
    Walker[] walkers = new Walker[loops.size()];
    LongConsumer[] workers = new LongConsumer[walkers.length];
    long[][] rowSteps = new long[walkers.length][];
    for (int i = 0; i < walkers.length; i++) {
      walkers[i] = new Walker(loops.get(i).tiling(), slots);
      workers[i] = loops.get(i).newWorker(walkers[i], slots, context);
      rowSteps[i] = rowSteps(kernel.loops().get(i));
    }
    return row -> {
      for (int i = 0; i < walkers.length; i++) {
        for (int operand = 0; operand < rowSteps[i].length; operand++) {
          walkers[i].shift(operand, row * rowSteps[i][operand]);
        }
        long blocks = walkers[i].tiling().keptBlocks();
        for (long block = 0; block < blocks; block++) {
          workers[i].accept(block);
        }
      }
    };
  }

  /** How far each operand moves for a row. A local slot holds every band in the same place. */
  private long[] rowSteps(Kernel.Loop loop) {
    List<Input> operands = Producers.operands(loop.producer(), loop.writes());
    long[] steps = new long[operands.size()];
    for (int i = 0; i < steps.length; i++) {
      Input operand = operands.get(i);
      steps[i] =
          operand instanceof Input.Scalar || isLocal(operand)
              ? 0
              : Nest.layoutOf(operand).stride(0);
    }
    return steps;
  }

  private boolean isLocal(Input operand) {
    for (Kernel.Local local : kernel.local()) {
      if (operand instanceof Access access && access.slot() == local.slot()) {
        return true;
      }
    }
    return false;
  }
}
