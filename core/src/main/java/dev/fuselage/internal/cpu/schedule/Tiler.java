package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.loop.Axis;
import java.util.ArrayList;
import java.util.List;

/** Chooses a {@link Tiling}: it tries each axis as the lanes, and takes the cheapest. */
public final class Tiler {
  static final int SHORT_AXIS = 16;

  /**
   * A loop to schedule.
   *
   * @param kept its axes but for the terms: at least one
   * @param memory each operand's, as {@link LoopOperands} has it; only its kind counts
   * @param inOrder whether the indices must be visited in C order
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Problem(
      LoopBody body, List<Axis> kept, Axis terms, Object[] memory, boolean inOrder) {
    public long size() {
      return Axis.size(kept) * terms.extent();
    }

    /** Whether it repays code for its own strides. */
    public boolean isLarge() {
      return size() >= Tuning.SPECIALISED;
    }
  }

  private Tiler() {}

  public static Tiling choose(Problem problem, Tier tier) {
    List<Axis> kept = problem.kept();
    LoopBody body = problem.body();
    int last = kept.size() - 1;
    Tiling best = new Tiling(problem, last, last, false);
    long lanes = kept.getLast().extent();
    if (!best.stagesAny()
        && (last == 0 || lanes >= (body.isLight() ? SHORT_AXIS : Tuning.LONG_ROW))) {
      return best;
    }
    if (problem.size() * body.work < Tuning.SPECIALISED) {
      return new Tiling(problem, last, last, true);
    }
    List<Tiling> candidates = new ArrayList<>();
    for (int axis = last; axis >= (problem.inOrder() ? last : 0); axis--) {
      candidates.add(axis == last ? best : new Tiling(problem, axis, axis, false));
      if (candidates.getLast().stagesAny()) {
        candidates.add(new Tiling(problem, axis, axis, true));
      }
    }
    // Short rows are joined, with tiles for the operands that do not continue from one to the next.
    for (int first = last - 1;
        first >= 0 && lanes < 2 * Tuning.LONG_ROW;
        lanes *= kept.get(first--).extent()) {
      candidates.add(new Tiling(problem, first, last, false));
    }
    double least = Double.MAX_VALUE;
    for (Tiling candidate : candidates) {
      double cycles = cycles(candidate, problem.size(), tier);
      if (cycles < least) {
        best = candidate;
        least = cycles;
      }
    }
    return best;
  }

  /** A rough time for one element. */
  private static double cycles(Tiling tiling, long size, Tier tier) {
    LoopBody body = tiling.body;
    int lanes = tiling.lanes();
    int terms = tiling.block[tiling.termAxis];
    double blockSize = (double) tiling.block[tiling.rowAxis] * lanes * terms;
    int width = tiling.isDirect ? 1 : body.lanes(tier);
    double arithmetic = Tuning.ADDITION_CYCLES * (body.function.cost() + body.operandCount());
    int scalars = width == 1 ? lanes : lanes % width;
    double row =
        (lanes - scalars) * arithmetic / width
            + scalars * (arithmetic + Tuning.BRANCH_CYCLES * body.choices);
    double entries = Tuning.LOOP_CYCLES * (scalars > 0 && scalars < lanes ? 2 : 1);
    if (body.totalCount > 0 && terms > Tuning.LONGEST_CONSTANT_STEP) {
      entries += Tuning.LOOP_CYCLES * ((lanes - scalars) / width + scalars) / Tuning.CHAINS;
    }
    if (!body.isLight() && !tiling.isDirect) {
      entries += Tuning.CALL_CYCLES * (1 + (double) body.function.cost() / Tuning.STAGE_WEIGHT);
    }
    double cycles = (row + entries / terms) / lanes + Tuning.CALL_CYCLES / blockSize;
    for (int operand = 0; operand < body.operandCount(); operand++) {
      cycles +=
          tiling.isStaged(operand)
              ? staging(tiling, operand, blockSize, size)
              : reaching(tiling, operand, width);
    }
    return cycles;
  }

  private static double staging(Tiling tiling, int operand, double blockSize, long size) {
    boolean moves = operand >= tiling.body.inputCount;
    for (int axis = 0; axis < tiling.block.length; axis++) {
      moves |=
          tiling.block[axis] < tiling.axes.get(axis).extent()
              && tiling.axes.get(axis).step(operand) != 0;
    }
    int run = tiling.block[tiling.termAxis - 1];
    boolean isRun =
        tiling.axes.get(tiling.termAxis - 1).distance(operand) <= 1 && run >= SHORT_AXIS;
    double each =
        isRun ? Tuning.RUN_COPY_CYCLES + Tuning.LOOP_CYCLES / run : Tuning.STRIDED_COPY_CYCLES;
    // A total is copied in, and out again.
    int copies = operand >= tiling.body.operandCount() - tiling.body.totalCount ? 2 : 1;
    return copies
        * (tiling.tileSteps(operand)[tiling.block.length] * each + Tuning.CALL_CYCLES)
        / (moves ? blockSize : size);
  }

  private static double reaching(Tiling tiling, int operand, int width) {
    Axis terms = tiling.axes.get(tiling.termAxis);
    boolean readsLine = terms.extent() > 1 && !tiling.isFar(operand, terms);
    Axis lanes = tiling.axes.get(tiling.termAxis - 1);
    if (width > 1 && !tiling.isPosition(operand) && lanes.extent() > 1) {
      return Tuning.ADDITION_CYCLES * (Simd.weightOfLoad((int) lanes.step(operand)) - 1) / width;
    }
    return tiling.isFar(operand, lanes) && !readsLine ? Tuning.FAR_ACCESS_CYCLES : 0;
  }
}
