package dev.fuselage.internal.cpu;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.RecentLoops.Call;
import dev.fuselage.internal.cpu.RecentLoops.Form;
import dev.fuselage.internal.cpu.fft.Transforms;
import dev.fuselage.internal.cpu.filter.Recurrences;
import dev.fuselage.internal.cpu.linalg.Factorisations;
import dev.fuselage.internal.cpu.matmul.ProductLoops;
import dev.fuselage.internal.cpu.run.FlatMap;
import dev.fuselage.internal.cpu.run.Loop;
import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.sort.Sorts;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Custom;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Recurrence;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.ref.Reference;
import java.util.List;
import java.util.function.BiFunction;

/** The CPU's short loops, which are those of its kernels. */
final class DirectLoops implements ShortLoops {
  private static final long SMALL = Threshold.SMALL.value();
  private static final long MIDDLING = Threshold.MIDDLING.value();
  private static final long PEELED = Threshold.PEELED.value();

  private final Scheduler scheduler;
  private final RecentLoops recent = new RecentLoops();
  private final BiFunction<Call, LoopOperands, Loop> schedule = this::schedule;

  DirectLoops(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  @Override
  public boolean suits(ScalarFunction function, long size) {
    // A plan may turn table accesses into streams, or into ramps in an inner loop.
    return size <= SMALL
        || (size < MIDDLING && !(function.usesTables() && (size >= PEELED || function.loops())));
  }

  @Override
  public void map(ScalarFunction function, long[] shape, LoopOperands operands) {
    LoopBody body = LoopBody.of(function);
    if (FlatMap.tryToRun(body, (int) Shapes.size(shape), operands, scheduler.context().tier())) {
      Reference.reachabilityFence(operands);
    } else {
      recent.run(new Call(Form.MAP, function, shape, 0, null), operands, schedule);
    }
  }

  @Override
  public void reduce(
      ScalarFunction function, long[] shape, long axes, Fold fold, LoopOperands operands) {
    recent.run(new Call(Form.REDUCTION, function, shape, axes, fold), operands, schedule);
  }

  @Override
  public void scan(
      ScalarFunction function, long[] shape, int axis, Fold fold, LoopOperands operands) {
    recent.run(new Call(Form.SCAN, function, shape, axis, fold), operands, schedule);
  }

  @Override
  public void filter(ScalarFunction function, long[] shape, LoopOperands operands) {
    // Its outputs seldom have the same length twice.
    scheduler.filter(function, shape, operands).run(operands);
    Reference.reachabilityFence(operands);
  }

  @Override
  public void multiply(ScalarType type, LoopOperands operands) {
    ScalarFunction element = ScalarFunction.identity(List.of(type));
    recent.run(new Call(Form.PRODUCT, element, Layout.SCALAR.shape(), 0, null), operands, schedule);
  }

  @Override
  public void call(Algorithm algorithm, List<Region> operands, List<Region> outputs) {
    boolean isConfined = outputs.getFirst().buffer().isConfined();
    for (Region operand : operands) {
      isConfined |= operand.buffer().isConfined();
    }
    CpuContext context = isConfined ? scheduler.context().onOneThread() : scheduler.context();
    switch (algorithm) {
      case Algorithm.Ordering _ -> Sorts.run(algorithm, operands, outputs.getFirst(), context);
      case Fourier fourier -> Transforms.run(fourier, operands, outputs, context);
      case Factorisation work -> Factorisations.run(work, operands, outputs, context);
      case Custom own ->
          own.code().run(own.byOperand(operands), own.byResult(outputs), own.batchRank());
      case Recurrence filter -> Recurrences.run(filter, operands, outputs, context);
      case Iteration _ -> throw new IllegalArgumentException("a compiled loop is always planned");
      case Algorithm.Matmul _ -> throw new IllegalArgumentException("a product is a loop");
    }
  }

  private Loop schedule(Call call, LoopOperands operands) {
    ScalarFunction function = call.function();
    return switch (call.form()) {
      case MAP ->
          (function.writes() ? new Scheduler(scheduler.context().onOneThread()) : scheduler)
              .map(LoopBody.of(function), call.shape(), operands);
      case REDUCTION ->
          scheduler.reduce(
              function, call.shape(), call.axes(), requireNonNull(call.fold()), operands);
      case SCAN ->
          scheduler.scan(
              function,
              call.shape(),
              (int) call.axes(),
              requireNonNull(call.fold()),
              false,
              operands);
      case PRODUCT ->
          ProductLoops.of(function.parameters().getFirst(), operands, scheduler.context());
    };
  }
}
