package dev.fuselage.internal.cpu.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The daemon thread that advances the trials in turn. It ends when there are none. */
public final class WarmUp {
  private static final int MAX_TRIALS = 48;

  /** The JIT drops a method from its queue if nobody has called it for 50 ms. */
  private static final long LONGEST_PAUSE_NANOS = 20_000_000;

  private static final List<Trial> TRIALS = new ArrayList<>();
  private static final AtomicInteger HURRYING = new AtomicInteger();
  private static volatile boolean running;

  private WarmUp() {}

  /** Runs some work, and returns once the code that it ran has had its trials. */
  public static void after(Runnable work) {
    HURRYING.incrementAndGet();
    try {
      work.run();
    } finally {
      HURRYING.decrementAndGet();
    }
    underWay().forEach(Trial::await);
  }

  /** Whether some code is waiting for the JIT. */
  public static boolean isUnderWay() {
    return running;
  }

  /** Whether code is tried at its first run, however little work that is. */
  static boolean isHurried() {
    return HURRYING.get() > 0;
  }

  /** Takes on a trial and tells so, unless there are too many. */
  static synchronized boolean offer(Trial trial) {
    if (TRIALS.size() == MAX_TRIALS) {
      return false;
    }
    TRIALS.add(trial);
    if (!running) {
      running = true;
      Thread.ofPlatform()
          .name("fuselage-warm-up")
          .daemon()
          .inheritInheritableThreadLocals(false)
          .uncaughtExceptionHandler((_, _) -> giveUp())
          .start(WarmUp::work);
    }
    return true;
  }

  private static void work() {
    for (List<Trial> trials = pending(); !trials.isEmpty(); trials = pending()) {
      for (Trial trial : trials) {
        if (advance(trial)) {
          remove(trial);
        }
      }
      // By now it is waiting for the compiler, which needs the core more.
      LockSupport.parkNanos(Math.min(trials.getLast().age() / 32, LONGEST_PAUSE_NANOS));
    }
  }

  /**
   * The scalar form already gives the answers, so nothing that goes wrong here need reach a caller.
   */
  private static boolean advance(Trial trial) {
    try {
      return trial.advance();
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      System.getLogger("dev.fuselage").log(System.Logger.Level.DEBUG, "some code stays scalar", e);
      trial.end(false);
      return true;
    }
  }

  /** After a full heap has ended the thread, nobody waits for it, and an offer starts another. */
  private static synchronized void giveUp() {
    running = false;
    while (!TRIALS.isEmpty()) {
      TRIALS.removeLast().end(false);
    }
  }

  private static synchronized List<Trial> pending() {
    running = !TRIALS.isEmpty();
    return List.copyOf(TRIALS);
  }

  private static synchronized List<Trial> underWay() {
    return List.copyOf(TRIALS);
  }

  private static synchronized void remove(Trial trial) {
    TRIALS.remove(trial);
  }
}
