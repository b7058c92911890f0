package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.List;

/** The map from a fold's totals, in scratch, to its outputs. */
final class Finisher {
  private final LoopBody body;
  private final int fields;
  private final int firstOutput;
  private final LoopOperands own;
  private final Object[] counts;
  private final Loop loop;

  /**
   * The outputs are the operands from {@code firstOutput}.
   *
   * @param steps those of the totals along the axes
   */
  Finisher(
      ScalarFunction finish,
      List<Long> counts,
      List<Axis> axes,
      long[] steps,
      LoopOperands operands,
      int firstOutput,
      Tier tier) {
    this.body = LoopBody.of(finish);
    this.fields = body.inputCount - counts.size();
    this.firstOutput = firstOutput;
    this.own = new LoopOperands(body.operandCount());
    this.counts = new Object[counts.size()];
    for (int i = 0; i < counts.size(); i++) {
      this.counts[i] = new long[] {counts.get(i)};
    }
    List<Axis> all = new ArrayList<>();
    for (Axis axis : axes) {
      Axis outputs = axis.withOperands(firstOutput + body.resultCount(), 0, 0);
      all.add(
          outputs
              .withLeadingOperands(counts.size(), 0, firstOutput)
              .withLeadingOperands(fields, steps[all.size()], 0));
    }
    own.setMemory(body.inputCount, operands, firstOutput, body.resultCount());
    this.loop = Sweep.map(body, Axis.following(body.inputCount, all), own, false, tier);
    own.forgetMemory();
  }

  /** Whether totals with these steps can lie in the outputs themselves, and need no finishing. */
  static boolean isNeedless(
      ScalarFunction finish,
      List<Axis> axes,
      long[] steps,
      LoopOperands operands,
      int firstOutput) {
    boolean isNeedless = LoopBody.of(finish).isIdentity;
    for (int i = firstOutput; isNeedless && i < firstOutput + finish.results().size(); i++) {
      isNeedless = !(operands.array(i) instanceof Buffer);
      for (int axis = 0; axis < axes.size(); axis++) {
        isNeedless &= axes.get(axis).extent() == 1 || axes.get(axis).step(i) == steps[axis];
      }
    }
    return isNeedless;
  }

  /**
   * Reads the totals from {@code firstTotal} of one set of operands, and writes the other's
   * outputs.
   */
  void run(LoopOperands totals, int firstTotal, LoopOperands operands) {
    own.setMemory(0, totals, firstTotal, fields);
    for (int i = 0; i < counts.length; i++) {
      own.set(fields + i, counts[i], 0);
    }
    own.setMemory(body.inputCount, operands, firstOutput, body.resultCount());
    try {
      loop.run(own);
    } finally {
      own.forgetMemory();
    }
  }
}
