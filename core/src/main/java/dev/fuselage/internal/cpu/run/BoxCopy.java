package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.emit.Frame;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Pipeline;
import dev.fuselage.internal.loop.Stepping;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Transposes;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies a box of elements between two operands, as matrices of runs. */
final class BoxCopy {
  private static final int SHORT_RUN = 8;

  /** A call of the JVM's own copy or fill for each run this long costs next to nothing. */
  private static final int LONG_RUN = 64;

  private final ScalarType type;
  private final long[] fromSteps;
  private final long[] toSteps;
  private final int runAxis;

  /** The axis from one run to the next, or -1. */
  private final int pitchAxis;

  private final boolean transposes;
  private final Tier tier;
  private final @Nullable Pipeline pipeline;
  private final @Nullable Frame frame;

  /**
   * For boxes of up to these extents. It {@code compiles} a nest if its steps would gain by that.
   */
  BoxCopy(
      ScalarType type,
      long[] extents,
      long[] fromSteps,
      long[] toSteps,
      boolean fromPositions,
      boolean compiles,
      Tier tier) {
    this.type = type;
    this.fromSteps = fromSteps;
    this.toSteps = toSteps;
    this.tier = tier;
    this.runAxis = closestAxis(extents, toSteps, -1);
    int adjacent = closestAxis(extents, fromSteps, runAxis);
    long fromStep = fromSteps[runAxis];
    long toStep = toSteps[runAxis];
    this.transposes =
        adjacent >= 0
            && !fromPositions
            && toStep == 1
            && fromSteps[adjacent] == 1
            && Math.abs(fromStep) > Tuning.LONGEST_CONSTANT_STEP
            && extents[adjacent] >= SHORT_RUN;
    this.pitchAxis = transposes ? adjacent : closestAxis(extents, toSteps, runAxis);
    boolean isBulk =
        toStep == 1 && (fromStep == 0 || fromStep == 1) && extents[runAxis] >= LONG_RUN;
    if (fromPositions || (compiles && !transposes && !isBulk)) {
      Stepping[] steppings = {
        new Stepping(constant(fromStep), 0, fromPositions), new Stepping(constant(toStep), 0, false)
      };
      this.pipeline = LoopBody.of(ScalarFunction.identity(List.of(type))).pipeline(steppings, 1);
      this.frame = new Frame(2);
      frame.setSteps(0, pitch(fromSteps), fromStep, 0);
      frame.setSteps(1, pitch(toSteps), toStep, 0);
    } else {
      this.pipeline = null;
      this.frame = null;
    }
  }

  /** Copies one run. */
  static void run(
      ScalarType type,
      Object source,
      long from,
      long fromStep,
      Object target,
      long to,
      long toStep,
      int length) {
    if (source instanceof Buffer || target instanceof Buffer) {
      int fromUnit = source instanceof Buffer ? 1 : type.byteSize();
      int toUnit = target instanceof Buffer ? 1 : type.byteSize();
      Copies.run(
          type,
          bufferOf(source),
          from * fromUnit,
          fromStep * fromUnit,
          bufferOf(target),
          to * toUnit,
          toStep * toUnit,
          length);
    } else {
      JavaArrays.copy(source, (int) from, (int) fromStep, target, (int) to, (int) toStep, length);
    }
  }

  void run(long[] extents, Object source, long from, Object target, long to) {
    copy(0, extents, source, from, target, to);
  }

  private void copy(int first, long[] extents, Object source, long from, Object target, long to) {
    int axis = first;
    while (axis < extents.length && (axis == runAxis || axis == pitchAxis || extents[axis] == 1)) {
      axis++;
    }
    if (axis == extents.length) {
      copyRuns(
          source,
          from,
          target,
          to,
          pitchAxis < 0 ? 1 : (int) extents[pitchAxis],
          (int) extents[runAxis]);
      return;
    }
    for (long i = 0; i < extents[axis]; i++) {
      copy(axis + 1, extents, source, from + i * fromSteps[axis], target, to + i * toSteps[axis]);
    }
  }

  private void copyRuns(Object source, long from, Object target, long to, int runs, int length) {
    long fromStep = fromSteps[runAxis];
    long toStep = toSteps[runAxis];
    if (pipeline != null && frame != null) {
      frame.bind(0, source, from);
      frame.bind(1, target, to);
      pipeline.run(frame, tier, runs, length);
      frame.forgetMemory();
    } else if (transposes && !(source instanceof Buffer || target instanceof Buffer)) {
      Transposes.copy(
          source, (int) from, (int) fromStep, target, (int) to, (int) pitch(toSteps), length, runs);
    } else if (pitch(fromSteps) == length * fromStep && pitch(toSteps) == length * toStep) {
      run(type, source, from, fromStep, target, to, toStep, runs * length);
    } else {
      for (int i = 0; i < runs; i++) {
        run(
            type,
            source,
            from + i * pitch(fromSteps),
            fromStep,
            target,
            to + i * pitch(toSteps),
            toStep,
            length);
      }
    }
  }

  private long pitch(long[] steps) {
    return pitchAxis < 0 ? 0 : steps[pitchAxis];
  }

  private static Buffer bufferOf(Object memory) {
    return memory instanceof Buffer buffer ? buffer : Buffer.ofArray(memory);
  }

  private static int constant(long step) {
    return Math.abs(step) <= Tuning.LONGEST_CONSTANT_STEP ? (int) step : Stepping.ANY;
  }

  /**
   * Of the axes that are not short, that of the least step; or else the longest. It may be -1 only
   * if one is skipped.
   */
  private static int closestAxis(long[] extents, long[] steps, int skipped) {
    int best = -1;
    for (int axis = extents.length - 1; axis >= 0; axis--) {
      boolean isBetter =
          best < 0
              || (extents[best] < SHORT_RUN
                  ? extents[axis] > extents[best]
                  : extents[axis] >= SHORT_RUN && Math.abs(steps[axis]) < Math.abs(steps[best]));
      best = isBetter && axis != skipped ? axis : best;
    }
    return best;
  }
}
