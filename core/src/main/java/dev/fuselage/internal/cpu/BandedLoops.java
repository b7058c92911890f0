package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.runtime.Binding;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Runs several loops on one band of rows after another, so that the band stays in cache. */
final class BandedLoops implements CpuKernel {
  private static final long BAND_BYTES = Threshold.BAND_BYTES.value();

  private static final long FEWEST_BANDS = 8;

  private final Kernel.Banded kernel;
  private final long rows;
  private final long height;
  private final long bandWork;
  private final List<TiledLoop> full;
  private final List<TiledLoop> last;

  BandedLoops(Kernel.Banded kernel) {
    this.kernel = kernel;
    this.rows = kernel.loops().getFirst().producer().shape()[0];
    Map<Integer, Long> rowBytes = new HashMap<>();
    long rowWork = 0;
    for (Kernel.Loop loop : kernel.loops()) {
      for (Access access : Lists.concat(loop.reads(), loop.writes())) {
        boolean isTable = loop.producer().tables().contains(access);
        rowBytes.merge(access.slot(), isTable ? 0 : Math.abs(access.layout().stride(0)), Math::max);
      }
      rowWork += loop.producer().space().size() / rows * Grain.work(loop.producer());
    }
    long fitting =
        BAND_BYTES / Math.max(rowBytes.values().stream().mapToLong(Long::longValue).sum(), 1);
    long most =
        Math.clamp(
            Math.min(fitting, Math.max(rows / FEWEST_BANDS, Grain.TASK_WORK / rowWork)), 1, rows);
    // The rows may become the lanes of vectors.
    this.height = most > Mode.MOST_LANES && most < rows ? most - most % Mode.MOST_LANES : most;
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
          @Nullable Binding[] own = kernel.local().isEmpty() ? slots : slots.clone();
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
    List<TiledLoop> loops = new ArrayList<>();
    for (Kernel.Loop whole : kernel.loops()) {
      Kernel.Loop loop = whole.relaid(layout -> layout.slice(0, 0, count, 1));
      loops.add(
          loop.reduction() instanceof Kernel.Reduction reduction
              ? new ReduceLoop(loop.producer(), loop.outputs(), reduction)
              : MapLoop.of(loop.producer(), loop.outputs()));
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
