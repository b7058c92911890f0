package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Slabs;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;

/**
 * Schedules each kind of loop. A shape is not empty, but for the axes of a reduction. The operands
 * are a function's inputs and then the outputs, and their layouts broadcast to the shape.
 */
public record Scheduler(CpuContext context) {
  /** Stores a function's results, in any order of the indices unless it has effects. */
  public Loop map(LoopBody body, long[] shape, LoopOperands operands) {
    return map(body, axesOf(shape, -1, operands, body.types, body.operandCount()), operands);
  }

  /** As the other {@code map}, over these axes. */
  public Loop map(LoopBody body, List<Axis> given, LoopOperands operands) {
    // Of several failures, the one to report is the first.
    boolean inOrder = body.function.hasEffect();
    List<Axis> axes =
        Axis.merged(
            inOrder || body.resultCount() == 0 ? given : Axis.following(body.inputCount, given));
    long size = Axis.size(axes);
    long most = Slabs.sizeFor(size, body.work, context.threads());
    if (most >= size) {
      return Sweep.map(body, axes, operands, inOrder, context.tier());
    }
    // A copy goes over a slab once for each field, and for each of a few channels.
    most =
        body.isIdentity && (axes.size() > 1 || body.inputCount > 1)
            ? Math.min(most, Tuning.SCRATCH_SLAB)
            : most;
    return new SlabLoop(
        Slabs.cut(axes, most, inOrder ? 0 : body.operandCount()),
        (double) size * body.work,
        context.threads(),
        (slab, own) -> Slab.anywhere(Sweep.map(body, slab, own, inOrder, context.tier())));
  }

  /**
   * Stores a function's first results, and folds the rest along {@code axes} with a combiner that
   * commutes. The last outputs are the fold's, each evenly spaced.
   */
  public Loop reduce(
      ScalarFunction function, long[] shape, long axes, Fold fold, LoopOperands operands) {
    Accumulation accumulation = Accumulation.of(function, fold.combiner());
    int given = accumulation.given;
    ScalarType[] types = accumulation.producer.types;
    List<Axis> kept = axesOf(shape, ~axes, operands, types, given);
    long distance = 1;
    for (int axis = kept.size() - 1; axis >= 0; axis--) {
      for (int i = given; i < operands.count(); i++) {
        kept.get(axis).steps()[i] =
            distance
                * operands.inUnits(
                    i, fold.finish().resultTypes().get(i - given), operands.layout(i).evenStep());
      }
      distance *= kept.get(axis).extent();
    }
    return reduce(accumulation, fold, kept, axesOf(shape, axes, operands, types, given), operands);
  }

  /** As the other {@code reduce}, over these axes. */
  public Loop reduce(
      Accumulation accumulation,
      Fold fold,
      List<Axis> kept,
      List<Axis> along,
      LoopOperands operands) {
    int guide = guideOf(kept, along, accumulation.given);
    List<Axis> terms = guide >= 0 && !accumulation.rounds ? Axis.following(guide, along) : along;
    Lines lines =
        linesOf(
            guide >= 0 ? Axis.following(guide, kept) : kept, terms, accumulation.given, operands);
    return new Reduction(accumulation, fold, lines, operands, context);
  }

  /** Folds a function's results in order along an axis, and stores every total or only the last. */
  public Loop scan(
      ScalarFunction function,
      long[] shape,
      int axis,
      Fold fold,
      boolean lastOnly,
      LoopOperands operands) {
    Accumulation accumulation = Accumulation.of(function, fold.combiner());
    ScalarType[] types =
        Lists.concat(function.parameters(), fold.finish().resultTypes()).toArray(new ScalarType[0]);
    Lines lines =
        linesOf(
            axesOf(shape, ~(1L << axis), operands, types, types.length),
            axesOf(shape, 1L << axis, operands, types, types.length),
            types.length,
            operands);
    return Scan.of(accumulation, fold, lastOnly, lines, operands, context);
  }

  /** Where a function's first result holds, appends the others to the outputs, which it fills. */
  public Loop filter(ScalarFunction function, long[] shape, LoopOperands operands) {
    LoopBody body = LoopBody.of(function);
    int inputs = body.inputCount;
    long[] steps = new long[operands.count() - inputs];
    for (int i = 0; i < steps.length; i++) {
      steps[i] =
          operands.inUnits(
              inputs + i, body.types[inputs + i + 1], operands.layout(inputs + i).evenStep());
    }
    Lines lines =
        linesOf(List.of(), axesOf(shape, -1, operands, body.types, inputs), inputs, operands);
    return new Compaction(body, lines, steps, operands.layout(inputs).size(), operands, context);
  }

  /**
   * Some axes of a shape, a bit for each, with the steps of the first operands and room for the
   * rest.
   */
  static List<Axis> axesOf(
      long[] shape, long chosen, LoopOperands operands, ScalarType[] types, int count) {
    List<Axis> axes = new ArrayList<>(shape.length);
    for (int axis = 0; axis < shape.length; axis++) {
      if (shape[axis] != 1 && Shapes.has(chosen, axis)) {
        long[] steps = new long[operands.count()];
        for (int i = 0; i < count; i++) {
          steps[i] = operands.step(i, types[i], axis - shape.length);
        }
        axes.add(new Axis(shape[axis], steps));
      }
    }
    return axes;
  }

  private static Lines linesOf(
      List<Axis> kept, List<Axis> along, int judges, LoopOperands operands) {
    List<Axis> terms = Axis.merged(along);
    long length = Axis.size(terms);
    return Lines.of(
        Axis.merged(kept),
        length > 1 ? terms : List.of(Axis.single(operands.count()).withExtent(length)),
        judges);
  }

  /** The first operand that has an element of its own for every index, or -1. */
  private static int guideOf(List<Axis> kept, List<Axis> along, int count) {
    for (int i = 0; i < count && (kept.size() > 1 || along.size() > 1); i++) {
      int operand = i;
      if (Lists.concat(kept, along).stream().allMatch(axis -> axis.step(operand) != 0)) {
        return i;
      }
    }
    return -1;
  }
}
