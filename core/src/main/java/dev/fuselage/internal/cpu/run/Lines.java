package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.schedule.SumOrder;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.plan.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * The axes of a fold: those that its results keep, and those along which each result's terms lie in
 * C order. Scratch for it is laid out so that the terms are read in the order of their memory.
 *
 * @param along at least one
 * @param length the terms that are taken of each line, which on several axes may be only some
 * @param areSideBySide whether neighbouring lines are closer in memory than neighbouring terms
 */
record Lines(List<Axis> kept, List<Axis> along, long length, boolean areSideBySide) {
  /** Judges by the first {@code operandCount} operands. */
  static Lines of(List<Axis> kept, List<Axis> along, int operandCount) {
    long lead = 0;
    for (int i = 0; i < operandCount && !kept.isEmpty(); i++) {
      lead += along.getLast().distance(i) - kept.getLast().distance(i);
    }
    boolean fillsVectors = !kept.isEmpty() && kept.getLast().extent() >= SumOrder.SLOTS;
    return new Lines(kept, along, Axis.size(along), lead > 0 || (lead == 0 && fillsVectors));
  }

  long count() {
    return Axis.size(kept);
  }

  /**
   * The axis of terms that lie on one, and otherwise one of their length with the closest steps.
   */
  Axis terms() {
    return along.getLast().withExtent(length);
  }

  /**
   * The axes of its slabs. Terms on several axes have no one step, so there the work finds them.
   */
  List<Axis> slabAxes() {
    Axis terms = along.size() == 1 ? terms() : new Axis(length, new long[terms().steps().length]);
    return Lists.concat(kept, List.of(terms));
  }

  /** The lines of one slab, from its axes. */
  Lines in(List<Axis> slab) {
    Axis terms = slab.getLast();
    return new Lines(
        slab.subList(0, kept.size()),
        along.size() == 1 ? List.of(terms) : along,
        terms.extent(),
        areSideBySide);
  }

  /**
   * The steps of scratch that has {@code each} elements for every line: the kept axes', and then
   * theirs.
   */
  long[] denseSteps(long each) {
    long[] steps = new long[kept.size() + 1];
    int inner = areSideBySide ? kept.size() - 1 : kept.size();
    long step = 1;
    if (areSideBySide) {
      steps[inner] = 1;
      step = kept.getLast().extent();
    }
    steps[kept.size()] = step;
    step *= each;
    for (int axis = inner - 1; axis >= 0; axis--) {
      steps[axis] = step;
      step *= kept.get(axis).extent();
    }
    return steps;
  }

  /**
   * With its first operands, and then some that have these steps on the kept axes and the terms.
   */
  Lines with(int operandCount, int added, long[] keptSteps, long termStep) {
    List<Axis> keptAxes = new ArrayList<>(kept.size());
    for (int axis = 0; axis < kept.size(); axis++) {
      keptAxes.add(kept.get(axis).withOperands(operandCount, added, keptSteps[axis]));
    }
    List<Axis> termAxes = new ArrayList<>(along.size());
    for (int axis = 0; axis < along.size(); axis++) {
      termAxes.add(along.get(axis).withOperands(operandCount, added, termStep));
    }
    return new Lines(keptAxes, termAxes, length, areSideBySide);
  }

  /**
   * Lines of {@code count} terms in dense scratch, whose fields take the place of the first
   * operands.
   */
  Lines inScratch(int fields, long count, int replaced) {
    long[] steps = denseSteps(count);
    List<Axis> keptAxes = new ArrayList<>(kept.size());
    for (int axis = 0; axis < kept.size(); axis++) {
      keptAxes.add(kept.get(axis).withLeadingOperands(fields, steps[axis], replaced));
    }
    Axis terms =
        along.getLast().withExtent(count).withLeadingOperands(fields, steps[kept.size()], replaced);
    return new Lines(keptAxes, List.of(terms), count, areSideBySide);
  }

  /** The kept axes, with others put where {@link #denseSteps} has each line's elements. */
  List<Axis> keptAround(List<Axis> others) {
    List<Axis> axes = new ArrayList<>(kept);
    axes.addAll(areSideBySide ? kept.size() - 1 : kept.size(), others);
    return axes;
  }
}
