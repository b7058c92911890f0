package dev.fuselage.internal.cpu.jit;

import dev.fuselage.internal.cpu.machine.Tuning;

/** Whether some vector code has proved quicker than its scalar twin, and the way there. */
public final class Promotion {
  /** A slow spell is no news until this long after the last trial. */
  private static final long QUIET_NANOS = 50_000_000;

  private volatile boolean isWon;
  private volatile boolean isOnTrial;
  private volatile long lastTrialEnd;

  /** A hint, so threads may lose each other's updates. It stays negative once it has been lost. */
  private long workUntilTrial = Tuning.BUSY_WORK;

  public boolean isWon() {
    return isWon;
  }

  /**
   * Counts work that scalar code is about to do in its place, and tells whether to {@link #start}.
   */
  public boolean isDueAfter(long work) {
    if (workUntilTrial < 0) {
      return false;
    }
    workUntilTrial = WarmUp.isHurried() ? -1 : workUntilTrial - work;
    return workUntilTrial < 0;
  }

  /**
   * Whether a slow run is a reason to {@link #start} again. The JIT drops its code when that meets
   * a branch which it has never seen taken, and vectors are boxed until it has compiled it anew.
   */
  boolean mayBeDoubted() {
    return !isOnTrial && System.nanoTime() - lastTrialEnd > QUIET_NANOS;
  }

  /** Starts a trial in the background, unless one is under way. */
  public synchronized void start(Contest contest) {
    if (!isOnTrial) {
      isOnTrial = true;
      if (!WarmUp.offer(new Trial(this, contest))) {
        isOnTrial = false;
        workUntilTrial = isWon ? -1 : Tuning.BUSY_WORK;
      }
    }
  }

  void demote() {
    isWon = false;
  }

  void conclude(boolean won) {
    isWon = won;
    lastTrialEnd = System.nanoTime();
    isOnTrial = false;
  }
}
