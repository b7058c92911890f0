package dev.fuselage.internal.cpu.fft;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.emit.Frame;
import dev.fuselage.internal.cpu.jit.Stage;
import dev.fuselage.internal.cpu.machine.Processor;
import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.fourier.Step;
import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.Stepping;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Runs one {@link Step} over grids, as a loop nest whose lanes lie across or along the lines. */
final class StepLoops {
  private static final Map<Step, StepLoops> FLOATS = new ConcurrentHashMap<>();
  private static final Map<Step, StepLoops> DOUBLES = new ConcurrentHashMap<>();

  /** Lines that lie apart are copied this many points at a time, which a panel keeps in cache. */
  private static final int TRANSPOSED_POINTS = 64;

  /** Fewer lanes do not repay the start of a row. */
  private static final int FEWEST_LANES = 4;

  /** Fewer numbers are copied one by one sooner than shuffles are set up. */
  private static final int FEWEST_SHUFFLED = 128;

  private final Step step;
  private final ScalarType type;
  private final int inputCount;
  private final ScalarFunction function;
  private final int[] registers;
  private final List<Variant> variants = new CopyOnWriteArrayList<>();

  /** The nest for the operands' steps from lane to lane. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Variant(int[] steps, Stage stage) {}

  private StepLoops(Step step, ScalarType type) {
    this.step = step;
    this.type = type;
    this.inputCount = step.inputCount();
    this.function = step.function(type, Processor.HAS_FMA);
    this.registers = new int[function.parameters().size() + function.results().size()];
    Arrays.setAll(registers, register -> register);
  }

  static StepLoops of(Step step, ScalarType type) {
    Map<Step, StepLoops> known = type == ScalarType.F32 ? FLOATS : DOUBLES;
    StepLoops loops = known.get(step);
    return loops != null ? loops : known.computeIfAbsent(step, _ -> new StepLoops(step, type));
  }

  /** Applies the step to some points of some lines, of which neither are none. */
  void run(Tier tier, int points, int lines, List<Grid> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i).array(type) == null) {
        runOnCopies(tier, points, lines, operands);
        return;
      }
    }
    int lanes = Math.max(Simd.bitSize() / type.bitSize(), FEWEST_LANES);
    if (points > lines && lines < 2 * lanes && lines % lanes != 0) {
      runAcross(tier, lines, points, transposed(operands));
    } else {
      runAcross(tier, points, lines, operands);
    }
    Reference.reachabilityFence(operands);
  }

  /** With the lanes across the lines, unless that reads or writes a cache line for each. */
  private void runAcross(Tier tier, int points, int lines, List<Grid> operands) {
    if (tier != Tier.NEVER
        && (long) points * lines >= FEWEST_SHUFFLED
        && tryToShuffle(tier, points, lines, operands)) {
      return;
    }
    boolean isScattered = false;
    for (Grid grid : operands) {
      isScattered |=
          Math.abs(grid.lineStep()) > Math.max(Math.abs(grid.pointStep()), 2L * type.byteSize());
    }
    if (isScattered && points >= 2 * FEWEST_LANES) {
      sweep(tier, lines, points, TRANSPOSED_POINTS, transposed(operands));
    } else {
      sweep(tier, points, lines, lines, operands);
    }
  }

  /** Takes what vectors cannot reach through panels, if vectors can do the copying. */
  private boolean tryToShuffle(Tier tier, int points, int lines, List<Grid> operands) {
    @Nullable Mover[] movers = new Mover[operands.size()];
    boolean isReady = true;
    for (int i = 0; i < movers.length; i++) {
      if (Math.abs(operands.get(i).lineStep()) > type.byteSize()) {
        Mover mover = Mover.of(type, operands.get(i), i < inputCount);
        isReady &= mover != null && mover.isReady(tier, (long) points * lines);
        movers[i] = mover;
      }
    }
    if (isReady && !(step == Step.COPY && tryToMove(points, lines, operands, movers))) {
      runThroughPanels(tier, points, lines, operands, movers);
    }
    return isReady;
  }

  /** A copy to or from a panel needs no other. */
  private boolean tryToMove(int points, int lines, List<Grid> operands, @Nullable Mover[] movers) {
    for (int i = 0; i < 2; i++) {
      Grid other = operands.get(1 - i);
      if (movers[i] instanceof Mover mover
          && other.lineStep() == type.byteSize()
          && !mover.isBackwards(operands.get(i))) {
        mover.copy(operands.get(i), other, i == 0, points, lines);
        return true;
      }
    }
    return false;
  }

  private void runThroughPanels(
      Tier tier, int points, int lines, List<Grid> operands, @Nullable Mover[] movers) {
    try (Scratch scratch = Scratch.take(type)) {
      List<Grid> staged = new ArrayList<>(operands);
      for (int i = 0; i < movers.length; i++) {
        if (movers[i] instanceof Mover mover) {
          Grid panel = scratch.panel(points, lines);
          staged.set(i, mover.isBackwards(operands.get(i)) ? panel.mirrored(lines) : panel);
          if (i < inputCount) {
            mover.copy(operands.get(i), staged.get(i), true, points, lines);
          }
        }
      }
      sweep(tier, points, lines, lines, staged);
      for (int i = inputCount; i < movers.length; i++) {
        if (movers[i] instanceof Mover mover) {
          mover.copy(operands.get(i), staged.get(i), false, points, lines);
        }
      }
    }
  }

  /** Each point is a row, and each line a lane. */
  private void sweep(Tier tier, int points, int lines, int strip, List<Grid> operands) {
    int shift = type.sizeShift();
    Frame frame = new Frame(registers.length);
    int[] steps = new int[operands.size()];
    for (int i = 0; i < steps.length; i++) {
      Grid grid = operands.get(i);
      Object array = requireNonNull(grid.buffer().array(type));
      long perLane = grid.lineStep() >> shift;
      frame.bind(2 * i, array, grid.re() >> shift);
      frame.bind(2 * i + 1, array, grid.im() >> shift);
      frame.setSteps(2 * i, grid.pointStep() >> shift, perLane, 0);
      frame.setSteps(2 * i + 1, grid.pointStep() >> shift, perLane, 0);
      steps[i] = Math.abs(perLane) <= 1 ? (int) perLane : Stepping.ANY;
    }
    Stage stage = stageFor(steps);
    for (int from = 0; from < lines; from += strip) {
      stage.run(frame, registers, tier, 0, points, from, Math.min(from + strip, lines));
    }
  }

  private static List<Grid> transposed(List<Grid> grids) {
    List<Grid> turned = new ArrayList<>(grids.size());
    for (Grid grid : grids) {
      turned.add(grid.transposed());
    }
    return turned;
  }

  private Stage stageFor(int[] steps) {
    for (Variant variant : variants) {
      if (Arrays.equals(variant.steps, steps)) {
        return variant.stage;
      }
    }
    List<Stepping> steppings = new ArrayList<>();
    for (int register : registers) {
      steppings.add(new Stepping(steps[register / 2], 0, false));
    }
    Stage stage = Stage.of(LoopNest.map(function, steppings));
    variants.add(new Variant(steps, stage));
    return stage;
  }

  /** Generated code sees only Java arrays, so other memory is copied in and out. */
  private void runOnCopies(Tier tier, int points, int lines, List<Grid> operands) {
    try (Scratch scratch = Scratch.take(type)) {
      List<Grid> staged = new ArrayList<>();
      for (Grid grid : operands) {
        boolean isForeign = grid.array(type) == null;
        staged.add(isForeign ? scratch.panel(points, lines) : grid);
        if (isForeign && staged.size() <= inputCount) {
          copy(grid, staged.getLast(), points, lines);
        }
      }
      run(tier, points, lines, staged);
      for (int i = inputCount; i < operands.size(); i++) {
        if (operands.get(i).array(type) == null) {
          copy(staged.get(i), operands.get(i), points, lines);
        }
      }
    }
  }

  private void copy(Grid source, Grid target, int points, int lines) {
    Copies.box(
        type,
        new long[] {points, lines, 2},
        source.buffer(),
        source.re(),
        new long[] {source.pointStep(), source.lineStep(), source.im() - source.re()},
        target.buffer(),
        target.re(),
        new long[] {target.pointStep(), target.lineStep(), target.im() - target.re()});
  }
}
