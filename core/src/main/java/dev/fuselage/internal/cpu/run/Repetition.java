package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Slabs;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.cpu.threads.Interrupts;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.plan.FusedLoop;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a slab of lanes through all the steps of a {@link FusedLoop}. A light step keeps its state
 * in registers. A heavy one is a map for each step, so that it can be cut into stages, and its
 * state takes turns between two runs of scratch in the first-level cache.
 *
 * <p>The operands are the step's inputs, the first state, the outputs and the last state. A slab
 * adds the two runs of scratch.
 */
public final class Repetition implements Slab.Work {
  /** Fewer lanes do not repay a call of each stage for every step. */
  private static final int FEWEST_STAGED = 8;

  private final long count;
  private final int given;
  private final int laneCount;
  private final List<ScalarType> stateTypes;
  private final List<Axis> lanes = new ArrayList<>();
  private final Axis steps;
  private final LoopOperands all;
  private final Tier tier;
  private final Part load;
  private final Part store;

  /** They take turns, each for so many steps. */
  private final List<Part> turns = new ArrayList<>();

  private final long stepsPerTurn;
  private final @Nullable Part remainder;

  /** A loop over some of the operands. */
  private final class Part {
    private final int[] picks;
    private final LoopOperands own;
    private final Loop loop;

    /** With no terms it is a map. */
    Part(LoopBody body, long terms, IntStream... groups) {
      this.picks = Stream.of(groups).flatMapToInt(group -> group).toArray();
      this.own = new LoopOperands(picks.length);
      List<Axis> axes = lanes.stream().map(this::picked).toList();
      bind(0);
      this.loop =
          terms == 0
              ? Sweep.map(body, axes, own, body.function.hasEffect(), tier)
              : Sweep.fold(body, axes, picked(steps).withExtent(terms), own, tier);
      own.forgetMemory();
    }

    void run(long firstStep) {
      bind(firstStep);
      loop.run(own);
      own.forgetMemory();
    }

    void describe(Description description) {
      bind(0);
      loop.describe(own, description);
    }

    private void bind(long step) {
      for (int i = 0; i < picks.length; i++) {
        own.set(i, all.array(picks[i]), all.starts()[picks[i]] + step * steps.step(picks[i]));
      }
      own.setTables(all.tables());
    }

    private Axis picked(Axis axis) {
      return new Axis(axis.extent(), IntStream.of(picks).mapToLong(axis::step).toArray());
    }
  }

  private Repetition(
      FusedLoop loop,
      LoopBody step,
      List<Axis> slab,
      Axis steps,
      LoopOperands operands,
      Tier tier) {
    int state = step.totalCount;
    int inputs = step.inputCount;
    int last = operands.count() - loop.last().size();
    this.count = loop.count();
    this.given = operands.count();
    this.laneCount = (int) Axis.size(slab);
    this.stateTypes = step.function.parameters().subList(inputs, inputs + state);
    this.steps = steps.withOperands(given, 2 * state, 0);
    this.all = operands.withRoom(given, 2 * state);
    this.tier = tier;
    long dense = 1;
    for (Axis axis : slab.reversed()) {
      lanes.addFirst(axis.withOperands(given, 2 * state, dense));
      dense *= axis.extent();
    }
    IntFunction<IntStream> scratch = turn -> run(given + turn * state, state);
    boolean isStaged = !step.isLight() && laneCount >= FEWEST_STAGED;
    Supplier<IntStream> outputs = () -> IntStream.range(inputs + state, last);
    LongFunction<Part> fold =
        terms -> new Part(step, terms, run(0, inputs), outputs.get(), scratch.apply(0));
    this.stepsPerTurn =
        isStaged ? 1 : Math.clamp(Tuning.SLAB_WORK / step.work / laneCount, 1, count);
    if (isStaged) {
      for (int turn = 0; turn < 2; turn++) {
        turns.add(
            new Part(
                LoopBody.of(step.function),
                0,
                run(0, inputs),
                scratch.apply(turn),
                outputs.get(),
                scratch.apply(1 - turn)));
      }
    } else {
      turns.add(fold.apply(stepsPerTurn));
    }
    this.remainder = count % stepsPerTurn == 0 ? null : fold.apply(count % stepsPerTurn);
    this.load = new Part(copying(stateTypes), 0, run(inputs, state), scratch.apply(0));
    int dropped = state - loop.last().size();
    this.store =
        new Part(
            copying(stateTypes.subList(dropped, state)),
            0,
            scratch.apply((int) (count % turns.size())).skip(dropped),
            IntStream.range(last, given));
    all.forgetMemory();
  }

  /** Schedules a counted loop that has a state. */
  public static Loop of(FusedLoop loop, LoopBody step, LoopOperands operands, CpuContext context) {
    ScalarType[] types =
        Stream.of(loop.step().inputs(), loop.initial(), loop.outputs(), loop.last())
            .flatMap(List::stream)
            .map(Input::type)
            .toArray(ScalarType[]::new);
    long[] shape = loop.step().shape();
    List<Axis> lanes = Axis.merged(Scheduler.axesOf(shape, ~1L, operands, types, types.length));
    List<Axis> along = Scheduler.axesOf(shape, 1L, operands, types, types.length);
    Axis steps = along.isEmpty() ? Axis.single(types.length) : along.getFirst();
    if (lanes.isEmpty()) {
      lanes.add(Axis.single(types.length));
    }
    long size = Axis.size(lanes);
    double work = (double) size * (double) loop.count() * step.work;
    int threads = work < Tuning.SHARED_WORK ? 1 : context.threads();
    long slabs = Math.ceilDiv(size, (long) Tuning.TILE * threads) * threads;
    long most = Math.max(Math.ceilDiv(size, slabs), Tuning.LONG_ROW);
    long[] units = new long[lanes.size()];
    Arrays.fill(units, 1);
    units[units.length - 1] = Tuning.LONG_ROW;
    return new SlabLoop(
        Slabs.cut(lanes, units, most, 0),
        work,
        threads,
        (slab, own) -> new Repetition(loop, step, slab, steps, own, context.tier()));
  }

  @Override
  public void run(LoopOperands operands, Slab slab) {
    try (Workspace workspace = Workspace.borrow()) {
      all.setMemory(0, operands, 0, given);
      all.setTables(operands.tables());
      workspace.reserve(all, given, stateTypes, laneCount);
      workspace.reserve(all, given + stateTypes.size(), stateTypes, laneCount);
      load.run(0);
      long done = 0;
      for (int turn = 0; count - done >= stepsPerTurn; done += stepsPerTurn) {
        Interrupts.check();
        turns.get(turn).run(done);
        turn = turns.size() - 1 - turn;
      }
      if (remainder != null) {
        remainder.run(done);
      }
      store.run(0);
    } finally {
      all.forgetMemory();
    }
  }

  @Override
  public void describe(LoopOperands operands, Description description) {
    all.setMemory(0, operands, 0, given);
    description.add(turns.size() == 1 ? "the state in registers" : "the state in cache");
    turns.getFirst().describe(description);
  }

  private static LoopBody copying(List<ScalarType> types) {
    return LoopBody.of(ScalarFunction.identity(types));
  }

  private static IntStream run(int first, int length) {
    return IntStream.range(first, first + length);
  }
}
