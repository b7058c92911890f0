package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One thread's running totals, a tuple for each lane.
 *
 * <p><b>Accuracy.</b> A lane adds only a short run of floats in sequence. Finished runs are merged
 * as a binary counter carries, always with a total of as many values, so the error grows with the
 * logarithm of the length, whichever axis is summed.
 */
final class Accumulator {
  /** So few lanes are combined sooner in one scalar loop than by halving them. */
  private static final int FEW_LANES = 16;

  private static final int FLOAT_RUN = 32;

  private static final int DOUBLE_RUN = 128;

  private final Combiner combiner;
  private final int lanes;
  private final Frame merge;
  private final Frame gather;
  private final Object[] totals;
  private final int stepsPerRun;

  /** Level {@code k} holds {@code 2^k} runs, if that bit of {@link #runs} is set. */
  private final List<Object[]> levels = new ArrayList<>(0);

  private long runs;
  private int steps;

  /** Totals to each lane of which a step adds {@code valuesPerStep}. */
  Accumulator(Combiner combiner, Code code, int lanes, int valuesPerStep, Tier tier) {
    this.combiner = combiner;
    this.lanes = lanes;
    this.merge = code.laneByLane().newFrame(lanes, tier);
    this.gather = code.intoOne().newFrame(FEW_LANES, tier);
    this.totals = Tuples.allocate(combiner.types(), lanes);
    this.stepsPerRun = Math.max(runLength(combiner.types()) / valuesPerStep, 1);
    merge.bindAll(totals.length, totals);
    gather.bindAll(totals.length, totals);
    for (int i = 0; i < totals.length; i++) {
      gather.bind(i, totals[i], 1);
    }
  }

  /**
   * The code that combines a row of tuples into a row of totals, and that which combines them into
   * one.
   */
  record Code(Pipeline laneByLane, Pipeline intoOne) {
    static Code of(Combiner combiner) {
      return new Code(pipeline(combiner, Mode.ACCUMULATED), pipeline(combiner, Mode.CARRIED));
    }

    private static Pipeline pipeline(Combiner combiner, Mode state) {
      int fields = combiner.types().size();
      return Pipeline.of(
          combiner.function(),
          Lists.concat(
              Collections.nCopies(fields, Mode.STREAM), Collections.nCopies(fields, state)));
    }
  }

  /** The most values that a lane may combine in sequence. */
  static int runLength(List<ScalarType> types) {
    return types.contains(ScalarType.F32)
        ? FLOAT_RUN
        : types.contains(ScalarType.F64) ? DOUBLE_RUN : Integer.MAX_VALUE;
  }

  Object[] totals() {
    return totals;
  }

  void reset() {
    runs = 0;
    startRun();
  }

  /** How many steps may now add to the totals: at least one. */
  int stepsAllowed() {
    if (steps == stepsPerRun) {
      int level = 0;
      for (; (runs >> level & 1) != 0; level++) {
        absorb(levels.get(level), 0, lanes);
      }
      if (level == levels.size()) {
        levels.add(Tuples.allocate(combiner.types(), lanes));
      }
      Tuples.copy(totals, levels.get(level), lanes);
      runs++;
      startRun();
    }
    return stepsPerRun - steps;
  }

  void took(int count) {
    steps += count;
  }

  /** Combines everything into the first {@code keptLanes}; the lanes repeat with that period. */
  void collapse(int keptLanes) {
    for (int level = 0; runs >> level != 0; level++) {
      if ((runs >> level & 1) != 0) {
        absorb(levels.get(level), 0, lanes);
      }
    }
    for (int groups = lanes / keptLanes; groups > 1; groups -= groups / 2) {
      if (keptLanes == 1 && groups <= FEW_LANES) {
        gather.run(groups - 1);
        return;
      }
      absorb(totals, (groups - groups / 2) * keptLanes, groups / 2 * keptLanes);
    }
  }

  private void startRun() {
    steps = 0;
    for (int i = 0; i < totals.length; i++) {
      JavaArrays.fill(totals[i], 0, lanes, combiner.identity().get(i));
    }
  }

  private void absorb(Object[] source, int from, int count) {
    for (int i = 0; i < source.length; i++) {
      merge.bind(i, source[i], from);
    }
    merge.run(count);
  }
}
