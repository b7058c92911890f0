package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.LoopOperands;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Takes in each term of many lines by one map, with the total in memory. A step that is too heavy
 * for one vector nest, such as that of {@code logaddexp}, can then be cut into stages.
 */
final class TermByTerm implements Loop {
  /**
   * The step's operand for each of the map's: its inputs, the total, its outputs, and the total
   * again.
   */
  private final int[] sources;

  private final Axis terms;
  private final LoopOperands own;
  private final Loop map;

  TermByTerm(LoopBody step, List<Axis> kept, Axis terms, LoopOperands operands, Tier tier) {
    int inputs = step.inputCount;
    int total = step.operandCount() - 1;
    this.sources =
        IntStream.rangeClosed(0, total + 1)
            .map(i -> i < inputs ? i : i == inputs ? total : i - 1)
            .toArray();
    UnaryOperator<Axis> rearranged =
        axis -> new Axis(axis.extent(), IntStream.of(sources).mapToLong(axis::step).toArray());
    this.terms = rearranged.apply(terms);
    this.own = new LoopOperands(sources.length);
    bind(operands);
    this.map =
        Sweep.map(
            LoopBody.of(step.function), kept.stream().map(rearranged).toList(), own, false, tier);
    own.forgetMemory();
  }

  /** Of several totals, one stage might overwrite what a later one reads. */
  static boolean suits(LoopBody step, List<Axis> kept, Tier tier) {
    return step.totalCount == 1
        && Axis.size(kept) >= Tuning.LONG_ROW
        && !step.function.hasEffect()
        && !step.isLight()
        && LoopBody.of(step.function).lanes(tier) > 1;
  }

  @Override
  public void run(LoopOperands operands) {
    bind(operands);
    try {
      for (long term = 0; term < terms.extent(); term++) {
        map.run(own);
        own.advance(terms.steps(), 1);
      }
    } finally {
      own.forgetMemory();
    }
  }

  @Override
  public void describe(LoopOperands operands, Description description) {
    description.add(terms.extent() + " terms, each by a map");
    map.describe(own, description);
  }

  private void bind(LoopOperands operands) {
    for (int i = 0; i < sources.length; i++) {
      own.setMemory(i, operands, sources[i], 1);
    }
    own.setTables(operands.tables());
  }
}
