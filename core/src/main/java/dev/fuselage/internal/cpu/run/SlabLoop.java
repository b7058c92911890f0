package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.jit.WarmUp;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.Slabs;
import dev.fuselage.internal.cpu.threads.Sequencer;
import dev.fuselage.internal.cpu.threads.Workers;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.LoopOperands;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shares a loop's slabs among threads. They start in order, so they can take turns at a step. */
final class SlabLoop implements Loop {
  private final Slabs slabs;
  private final long count;
  private final Slab.Preparer preparer;
  private final boolean isBrief;

  /** Kept from run to run, in the order in which the threads arrive. */
  private final @Nullable Worker[] workers;

  /** With {@code work} that of all the slabs together. */
  SlabLoop(Slabs slabs, double work, int threads, Slab.Preparer preparer) {
    this.slabs = slabs;
    this.count = slabs.count();
    this.preparer = preparer;
    this.isBrief = work < Tuning.WAKING_WORK;
    this.workers = new Worker[(int) Math.min(threads, count)];
  }

  @Override
  public void run(LoopOperands operands) {
    if (count == 1) {
      worker(0).run(0, operands, null);
      return;
    }
    // Until the code is compiled, the JIT has more use for a second core than brief work has.
    int threads = operands.isConfined() || (isBrief && WarmUp.isUnderWay()) ? 1 : workers.length;
    Sequencer sequencer = new Sequencer();
    AtomicInteger arrivals = new AtomicInteger();
    Supplier<LongConsumer> runner =
        () -> {
          int place = arrivals.getAndIncrement();
          return slab -> {
            try {
              worker(place).run(slab, operands, sequencer);
            } catch (RuntimeException | Error failure) {
              sequencer.fail(slab);
              throw failure;
            }
          };
        };
    if (isBrief) {
      Workers.runBrief(threads, count, runner);
    } else {
      Workers.run(threads, count, runner);
    }
  }

  @Override
  public void describe(LoopOperands operands, Description description) {
    if (count > 1) {
      description.add(slabs.toString());
    }
    worker(0).workFor(0, operands).describe(operands, description);
  }

  private Worker worker(int place) {
    Worker worker = workers[place];
    if (worker == null) {
      worker = new Worker();
      workers[place] = worker;
    }
    return worker;
  }

  /** One thread's work, for the few shapes that slabs have. */
  private final class Worker {
    private final Slab slab = new Slab(slabs.axes().size());
    private final long[] extents = new long[slab.origin.length];
    private final List<long[]> shapes = new ArrayList<>(2);
    private final List<Slab.Work> prepared = new ArrayList<>(2);
    private @Nullable LoopOperands own;

    void run(long number, LoopOperands operands, @Nullable Sequencer sequencer) {
      Slab.Work work = workFor(number, operands);
      LoopOperands moved = own != null ? own : new LoopOperands(operands.count());
      own = null; // one that a failure leaves bound is dropped
      moved.setMemory(0, operands, 0, operands.count());
      moved.setTables(operands.tables());
      for (int axis = 0; axis < extents.length; axis++) {
        moved.advance(slabs.axes().get(axis).steps(), slab.origin[axis]);
      }
      slab.number = number;
      slab.sequencer = sequencer;
      work.run(moved, slab);
      moved.forgetMemory();
      own = moved;
    }

    Slab.Work workFor(long number, LoopOperands operands) {
      slabs.locate(number, slab.origin, extents);
      for (int i = 0; i < shapes.size(); i++) {
        if (Arrays.equals(shapes.get(i), extents)) {
          return prepared.get(i);
        }
      }
      List<Axis> axes = new ArrayList<>(extents.length);
      for (int axis = 0; axis < extents.length; axis++) {
        axes.add(slabs.axes().get(axis).withExtent(extents[axis]));
      }
      prepared.add(preparer.prepare(axes, operands));
      shapes.add(extents.clone());
      return prepared.getLast();
    }
  }
}
