package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.threads.Sequencer;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.LoopOperands;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The place of the slab that a thread is working on. */
final class Slab {
  /** The one slab of a loop that is not cut. */
  private static final Slab WHOLE = new Slab(1);

  /** Its first index on each axis. */
  final long[] origin;

  long number;
  @Nullable Sequencer sequencer;

  /** What runs on each slab of one shape. */
  interface Work {
    /** The operands start at the slab's first index. In any slab but the first it may move them. */
    void run(LoopOperands operands, Slab slab);

    void describe(LoopOperands operands, Description description);
  }

  /** Prepares the work for slabs with these axes, on memory of these kinds. */
  @FunctionalInterface
  interface Preparer {
    Work prepare(List<Axis> axes, LoopOperands operands);
  }

  Slab(int rank) {
    this.origin = new long[rank];
  }

  /** The work that is a loop, wherever its slab lies. */
  static Work anywhere(Loop loop) {
    return new Work() {
      @Override
      public void run(LoopOperands operands, Slab slab) {
        loop.run(operands);
      }

      @Override
      public void describe(LoopOperands operands, Description description) {
        loop.describe(operands, description);
      }
    };
  }

  /** The loop that is some work on one slab. */
  static Loop whole(Work work) {
    return new Loop() {
      @Override
      public void run(LoopOperands operands) {
        work.run(operands, WHOLE);
      }

      @Override
      public void describe(LoopOperands operands, Description description) {
        work.describe(operands, description);
      }
    };
  }

  /** Its first index on the last axis, which is that of a fold's terms. */
  long lastOrigin() {
    return origin[origin.length - 1];
  }

  /** Returns once every slab before it has passed its turn. */
  void awaitTurn() {
    if (sequencer != null) {
      sequencer.await(number);
    }
  }

  void passTurn() {
    if (sequencer != null) {
      sequencer.pass();
    }
  }
}
