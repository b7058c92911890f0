package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.fft.Transforms;
import dev.fuselage.internal.cpu.jit.WarmUp;
import dev.fuselage.internal.cpu.linalg.Factorisations;
import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.matmul.ProductLoops;
import dev.fuselage.internal.cpu.run.ChunkedAdditions;
import dev.fuselage.internal.cpu.run.ChunkedScatter;
import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.cpu.schedule.Banding;
import dev.fuselage.internal.cpu.sort.Sorts;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.cpu.unplanned.CpuLoop;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Custom;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Recurrence;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.PlacedLoop;
import dev.fuselage.internal.plan.Planner;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.plan.Schedule;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.internal.runtime.SteppedLoop;
import dev.fuselage.internal.runtime.UnplannedLoop;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.List;

/** Runs kernels on the CPU's threads and SIMD lanes. */
public final class CpuBackend implements Backend {
  /** Past this, a reduction keeps its totals in registers just as well, and has few operands. */
  private static final int LONGEST_UNROLLED_AXIS = 4;

  private final CpuContext context;
  private final Scheduler scheduler;
  private final DirectLoops shortLoops;

  public CpuBackend(int threads, Tier tier) {
    this.context = new CpuContext(threads, Simd.permitted(tier));
    this.scheduler = new Scheduler(context);
    this.shortLoops = new DirectLoops(scheduler);
  }

  @Override
  public Schedule plan(Graph graph, List<Node> roots, boolean inPlace) {
    // Loops that hand rows to one another run together, a band of rows at a time.
    return Banding.group(Planner.plan(graph, roots, inPlace, LONGEST_UNROLLED_AXIS), inPlace);
  }

  @Override
  public Executable prepare(Kernel kernel) {
    if (kernel instanceof Kernel.Call call
        && call.algorithm() instanceof Iteration iteration
        && !call.storesNothing()) {
      PlacedLoop loop = PlacedLoop.of(iteration, call);
      return FusedLoops.of(loop, scheduler) instanceof CpuKernel fused
          ? new CpuExecutable(fused)
          : new SteppedLoop(loop, this);
    }
    return new CpuExecutable(choose(kernel));
  }

  @Override
  public void warmUp(Runnable work) {
    WarmUp.after(work);
  }

  @Override
  public ShortLoops shortLoops() {
    return shortLoops;
  }

  @Override
  public UnplannedLoop prepareLoop(ScalarFunction function, int rank) {
    return new CpuLoop(function, rank, scheduler);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof CpuBackend that
        && context.threads() == that.context.threads()
        && context.tier() == that.context.tier();
  }

  @Override
  public int hashCode() {
    return 31 * context.threads() + context.tier().ordinal();
  }

  @Override
  public String toString() {
    return "%s, %d %s, %s"
        .formatted(
            System.getProperty("os.arch"),
            context.threads(),
            context.threads() == 1 ? "thread" : "threads",
            context.tier() == Tier.NEVER ? "no SIMD" : Simd.bitSize() + "-bit SIMD");
  }

  private CpuKernel choose(Kernel kernel) {
    if (kernel instanceof Kernel.Fused fused && fused.producer().space().size() == 0) {
      return kernel instanceof Kernel.Loop loop
              && loop.reduction() instanceof Kernel.Reduction reduction
          ? choose(reduction.ofNothing())
          : HandWritten.NOTHING;
    }
    return switch (kernel) {
      case Kernel.Loop loop -> PeeledLoop.of(loop, scheduler);
      case Kernel.Scan(
              Producer producer,
              int axis,
              Fold fold,
              boolean lastOnly,
              List<Access> writes) ->
          BoundKernel.of(
              producer,
              writes,
              all ->
                  scheduler.scan(producer.function(), producer.shape(), axis, fold, lastOnly, all));
      case Kernel.Filter(Producer producer, List<Access> writes) ->
          BoundKernel.of(
              producer,
              writes,
              all -> scheduler.filter(producer.function(), producer.shape(), all));
      case Kernel.Scatter scatter -> scatter(scatter);
      case Kernel.AddAt adds -> addAt(adds);
      case Kernel.Banded banded -> new BandedLoops(banded, context);
      case Kernel.Call call -> call.storesNothing() ? HandWritten.NOTHING : algorithm(call);
    };
  }

  /** In chunks if that helps, and otherwise in C order on one thread. */
  private CpuKernel scatter(Kernel.Scatter scatter) {
    if (ChunkedScatter.chunksFor(scatter) > 1 && scatter.combiner() instanceof Combiner combiner) {
      return BoundKernel.of(
          scatter.producer(),
          scatter.writes(),
          all -> new ChunkedScatter(scatter, combiner, all, context));
    }
    return BoundKernel.of(
        new Kernel.Loop(scatter.storingInto(scatter.writes()), List.of(), null),
        new Scheduler(context.onOneThread()));
  }

  /** Likewise. */
  private CpuKernel addAt(Kernel.AddAt adds) {
    Producer given = adds.producer();
    if (ChunkedAdditions.chunksFor(adds) > 1) {
      return BoundKernel.of(given, adds.writes(), all -> new ChunkedAdditions(adds, all, context));
    }
    ScalarFunction function = ChunkedAdditions.inOrder(given.function());
    Producer inOrder = new Producer(given.space(), function, given.inputs(), given.tables());
    return BoundKernel.of(
        new Kernel.Loop(inOrder, List.of(), null), new Scheduler(context.onOneThread()));
  }

  private CpuKernel algorithm(Kernel.Call call) {
    return switch (call.algorithm()) {
      case Algorithm.Matmul _ ->
          new BoundKernel(
              call.reads(),
              call.writes(),
              List.of(),
              all -> ProductLoops.of(call.output().type(), all, context));
      case Iteration _ -> throw new IllegalArgumentException("a loop is prepared by itself");
      case Algorithm.ArgsortBy sort -> new ComparatorSort(call, sort, scheduler);
      case Custom _ -> handWritten(call, "its own Java body");
      case Recurrence _ -> handWritten(call, "a recursive filter, one sample after another");
      case Algorithm.Ordering sort -> handWritten(call, Sorts.describe(sort));
      case Fourier fourier -> handWritten(call, Transforms.describe(fourier));
      case Factorisation work ->
          handWritten(
              call,
              Factorisations.describe(
                  work, call.reads().getFirst().layout(), call.reads().getLast().layout()));
    };
  }

  private CpuKernel handWritten(Kernel.Call call, String strategy) {
    return new HandWritten(
        strategy,
        slots ->
            shortLoops.call(
                call.algorithm(),
                call.reads().stream().map(read -> BoundKernel.regionOf(read, slots)).toList(),
                call.writes().stream().map(write -> BoundKernel.regionOf(write, slots)).toList()));
  }
}
