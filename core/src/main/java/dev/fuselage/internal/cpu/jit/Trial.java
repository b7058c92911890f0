package dev.fuselage.internal.cpu.jit;

import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.cpu.threads.Interrupts;
import java.util.concurrent.CountDownLatch;

/**
 * Runs a contest until the vector code is quicker or time is up. Where the machine lacks an
 * instruction it never is, and the scalar code stays.
 */
final class Trial {
  private static final int WINS_NEEDED = 2;
  private static final int TIMINGS = 4;

  /** A call that does nothing costs a thousandth of one on boxed vectors. */
  private static final int EMPTY_CALLS = 1500;

  /** Code that has won before, and now takes this many times as long as scalar code, boxes. */
  private static final int RELAPSE = 2;

  private static final long PATIENCE_NANOS = 15_000_000_000L;

  /** A trial is not given up sooner, as a slow one before it may have taken all of that time. */
  private static final int FEWEST_ADVANCES = 32;

  private final Promotion promotion;
  private final Contest contest;
  private final long start = System.nanoTime();
  private final CountDownLatch ended = new CountDownLatch(1);

  /** Over the whole trial, since the scalar code is slow for a while if the JIT must redo it. */
  private long quickestScalar = Long.MAX_VALUE;

  private int winsInARow;
  private int advances;

  Trial(Promotion promotion, Contest contest) {
    this.promotion = promotion;
    this.contest = contest;
  }

  /** Works for a moment, and tells whether the trial has ended. */
  boolean advance() {
    // A sample shares the caller's tables, which may since have changed so that a loop never ends.
    long before = System.nanoTime();
    return Interrupts.callUnless(() -> System.nanoTime() - before > PATIENCE_NANOS, this::compare);
  }

  private boolean compare() {
    contest.rehearse();
    quickestScalar = Math.min(quickestScalar, quickest(contest::runScalar, 0));
    double ratio = (double) quickest(contest::runVector, EMPTY_CALLS) / (double) quickestScalar;
    if (ratio > RELAPSE) {
      promotion.demote();
    }
    winsInARow = ratio <= 1.05 || promotion.isWon() ? winsInARow + 1 : 0;
    if (winsInARow == WINS_NEEDED || (++advances >= FEWEST_ADVANCES && age() > PATIENCE_NANOS)) {
      end(winsInARow == WINS_NEEDED);
      return true;
    }
    return false;
  }

  /** In nanoseconds. */
  long age() {
    return System.nanoTime() - start;
  }

  void end(boolean won) {
    promotion.conclude(won);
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

  private long quickest(Runnable work, int emptyCalls) {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < TIMINGS; round++) {
      long before = System.nanoTime();
      work.run();
      best = Math.min(best, System.nanoTime() - before);
      for (int call = 0; call < emptyCalls; call++) {
        contest.callVector();
      }
    }
    return best;
  }
}
