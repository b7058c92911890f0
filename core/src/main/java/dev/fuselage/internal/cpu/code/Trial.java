package dev.fuselage.internal.cpu.code;

import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.memory.JavaArrays;
import java.util.concurrent.CountDownLatch;

/**
 * Runs a stage's vector form on a sample of real inputs, until it is quicker than the scalar form
 * or time is up. Where the machine lacks an instruction it never is, and the scalar form stays.
 */
final class Trial {
  private static final int SAMPLE_LENGTH = 1024;
  private static final int VECTORS_PER_CALL = 16;
  private static final int WINS_NEEDED = 2;

  /** The JIT counts calls, and one that does nothing costs a thousandth of one on boxed vectors. */
  private static final int EMPTY_CALLS = 160;

  private static final long PATIENCE_NANOS = 15_000_000_000L;

  private final Stage stage;
  private final Frame sample;
  private final int[] registers;
  private final long start = System.nanoTime();
  private final CountDownLatch ended = new CountDownLatch(1);

  /** Over the whole trial, since the scalar form is slow for a while if the JIT must redo it. */
  private long quickestScalar = Long.MAX_VALUE;

  private int winsInARow;

  Trial(Stage stage, Frame frame, int[] frameRegisters, int count) {
    Signature signature = stage.signature();
    this.stage = stage;
    this.sample = new Frame(frame.pipeline(), frameRegisters.length, Tier.AUTO);
    sample.rows = 2;
    this.registers = new int[frameRegisters.length];
    for (int i = 0; i < registers.length; i++) {
      registers[i] = i;
      sample.bind(i, JavaArrays.allocate(signature.registerType(i), SAMPLE_LENGTH + 1), 0);
      if (i < signature.modes().size()) {
        copy(
            signature.modes().get(i),
            frame.arrays[frameRegisters[i]],
            frame.offsets[frameRegisters[i]],
            count,
            i);
      }
    }
  }

  /** Works for a moment, and tells whether the trial has ended. */
  boolean advance() {
    winsInARow = stage.lanes() > 1 && vectorWins() ? winsInARow + 1 : 0;
    boolean won = winsInARow == WINS_NEEDED;
    if (won || stage.lanes() == 1 || isOverdue()) {
      end(won);
      return true;
    }
    return false;
  }

  boolean isOverdue() {
    return age() > PATIENCE_NANOS;
  }

  /** In nanoseconds. */
  long age() {
    return System.nanoTime() - start;
  }

  void end(boolean won) {
    stage.conclude(won);
    ended.countDown();
  }

  void await() {
    try {
      ended.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EvaluationInterruptedException();
    }
  }

  private boolean vectorWins() {
    Code vector = stage.vector();
    // The odd lane is for code that runs the ends of its own rows.
    int length = (VECTORS_PER_CALL - 1) * stage.lanes() + 1;
    // The JIT leaves out a branch that it has not seen taken, and would start again at a rare lane.
    sample.rareLimit = 0;
    vector.run(sample, registers, 0, length);
    sample.rareLimit = Integer.MAX_VALUE;
    quickestScalar = Math.min(quickestScalar, quickest(stage.scalar(), length, 0));
    return quickest(vector, length, EMPTY_CALLS) <= 1.05 * quickestScalar;
  }

  /** The least time of a few calls. */
  private long quickest(Code code, int length, int emptyCalls) {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < 4; round++) {
      long before = System.nanoTime();
      code.run(sample, registers, 0, length);
      best = Math.min(best, System.nanoTime() - before);
      for (int call = 0; call < emptyCalls; call++) {
        code.run(sample, registers, 0, 0);
      }
    }
    return best;
  }

  private void copy(Mode mode, Object array, int offset, int count, int register) {
    Object target = sample.arrays[register];
    int available =
        switch (mode) {
          case UNIFORM, CARRIED -> 1;
          case RING, SHORT_RING, FIXED_RING -> Math.min(count, stage.signature().ringLength());
          case STREAM, POSITION, ACCUMULATED -> count;
        };
    int start = mode == Mode.POSITION ? 0 : offset;
    for (int at = 0; at < SAMPLE_LENGTH; at += available) {
      System.arraycopy(array, start, target, at, Math.min(available, SAMPLE_LENGTH - at));
    }
    if (mode == Mode.POSITION) {
      System.arraycopy(array, offset, target, SAMPLE_LENGTH, 1);
      sample.seek(register, SAMPLE_LENGTH);
    }
  }
}
