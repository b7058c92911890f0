package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.matmul.Products;
import dev.fuselage.internal.cpu.run.FlatMap;
import dev.fuselage.internal.cpu.run.Loop;
import dev.fuselage.internal.cpu.run.Loops;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.sort.Sorts;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.ref.Reference;
import java.util.List;

/** The CPU's short loops, which are those of its kernels, scheduled at each call. */
record DirectLoops(Loops loops) implements ShortLoops {
  private static final long SMALL = Threshold.SMALL.value();
  private static final long MIDDLING = Threshold.MIDDLING.value();
  private static final long PEELED = Threshold.PEELED.value();

  @Override
  public boolean suits(ScalarFunction function, long size) {
    // A plan may turn table accesses into streams.
    return size <= SMALL || (size < MIDDLING && !(function.usesTables() && size >= PEELED));
  }

  @Override
  public void map(ScalarFunction function, long[] shape, LoopOperands operands) {
    LoopBody body = LoopBody.of(function);
    if (FlatMap.tryToRun(body, (int) Shapes.size(shape), operands, loops.context().tier())) {
      Reference.reachabilityFence(operands);
    } else {
      run(
          (function.writes() ? new Loops(loops.context().onOneThread()) : loops)
              .map(body, shape, operands),
          operands);
    }
  }

  @Override
  public void reduce(
      ScalarFunction function, long[] shape, long axes, Fold fold, LoopOperands operands) {
    run(loops.reduce(function, shape, axes, fold, operands), operands);
  }

  @Override
  public void scan(
      ScalarFunction function, long[] shape, int axis, Fold fold, LoopOperands operands) {
    run(loops.scan(function, shape, axis, fold, false, operands), operands);
  }

  @Override
  public void filter(ScalarFunction function, long[] shape, LoopOperands operands) {
    run(loops.filter(function, shape, operands), operands);
  }

  @Override
  public void multiply(ScalarType type, LoopOperands operands) {
    run(Products.of(type, operands, loops.context()), operands);
  }

  @Override
  public void sort(Algorithm algorithm, List<Region> operands, Region output) {
    boolean isConfined =
        output.buffer().isConfined()
            || operands.getFirst().buffer().isConfined()
            || operands.getLast().buffer().isConfined();
    Sorts.run(
        algorithm, operands, output, isConfined ? loops.context().onOneThread() : loops.context());
  }

  private static void run(Loop loop, LoopOperands operands) {
    loop.run(operands);
    Reference.reachabilityFence(operands);
  }
}
