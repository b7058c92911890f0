package dev.fuselage.internal.cpu.threads;

import dev.fuselage.internal.loader.Threads;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered tasks on several threads. The caller works too, and waits only for tasks that have
 * begun, so a busy pool slows nobody down and cannot deadlock.
 */
public final class Workers {
  /** Waking a parked thread takes about this long, so a shorter wait is better spent spinning. */
  private static final long SPIN_NANOS = 200_000;

  /** An idle thread keeps Fuselage's own class loader alive, so it soon ends. */
  private static final long IDLE_SECONDS = 2;

  private static final ForkJoinPool POOL =
      new ForkJoinPool(
          Math.max(Runtime.getRuntime().availableProcessors() - 1, 3),
          Workers::newThread,
          /* handler= */ null,
          /* asyncMode= */ true,
          /* corePoolSize= */ 0,
          /* maximumPoolSize= */ Integer.MAX_VALUE,
          /* minimumRunnable= */ 1,
          /* saturate= */ null,
          IDLE_SECONDS,
          TimeUnit.SECONDS);

  private static final long LINGER_NANOS = 200_000;

  /** On a busy machine a thread is woken in vain, and takes the core from the caller. */
  private static final long WAKE_INTERVAL_NANOS = 2_000_000;

  /** More threads that linger would take turns with the caller, and keep one another awake. */
  private static final Semaphore SPARE_CORES =
      new Semaphore(Runtime.getRuntime().availableProcessors() - 1);

  private static final Queue<AtomicReference<@Nullable Workers>> LINGERING =
      new ConcurrentLinkedQueue<>();

  /** Fills the mailbox of a thread that has stopped lingering. It holds no caller's thread. */
  private static final Workers CLOSED = new Workers(Threads.idle(), 0, () -> _ -> {}, false);

  // Only speed depends on these two, so a race does no harm.
  private static volatile long lastBriefEnd;
  private static volatile long lastBriefWake;

  private final Thread caller;
  private final long taskCount;
  private final boolean isInterruptible;
  private final AtomicLong nextTask = new AtomicLong();
  private final AtomicInteger helping = new AtomicInteger();
  private volatile @Nullable Supplier<LongConsumer> runner;
  private long failedTask = Long.MAX_VALUE;
  private @Nullable Throwable failure;

  private Workers(
      Thread caller, long taskCount, Supplier<LongConsumer> runner, boolean isInterruptible) {
    this.isInterruptible = isInterruptible;
    this.caller = caller;
    this.taskCount = taskCount;
    this.runner = runner;
  }

  /**
   * Of several tasks that fail, the exception is that of the first, as it would be on one thread.
   */
  public static void run(int threads, long taskCount, Supplier<LongConsumer> runner) {
    new Workers(Thread.currentThread(), taskCount, runner, true).share(threads, true);
  }

  /**
   * As {@link #run}, for work that is over before a thread could wake. Only threads that are awake
   * help. Now and then one is woken for the next such job, if they come in quick succession.
   */
  public static void runBrief(int threads, long taskCount, Supplier<LongConsumer> runner) {
    long now = System.nanoTime();
    boolean mayWake =
        now - lastBriefEnd < LINGER_NANOS && now - lastBriefWake > WAKE_INTERVAL_NANOS;
    if (mayWake) {
      lastBriefWake = now;
    }
    new Workers(Thread.currentThread(), taskCount, runner, false).share(threads, mayWake);
    lastBriefEnd = System.nanoTime();
  }

  private void share(int threads, boolean mayWake) {
    for (long helper = 1; helper < Math.min(threads, taskCount); helper++) {
      if (!handToLingerer(this) && mayWake) {
        POOL.execute(() -> helpAndLinger(this));
      }
    }
    work();
    awaitHelpers();
    rethrow();
  }

  private static boolean handToLingerer(Workers job) {
    for (AtomicReference<@Nullable Workers> mailbox = LINGERING.poll();
        mailbox != null;
        mailbox = LINGERING.poll()) {
      if (mailbox.compareAndSet(null, job)) {
        return true;
      }
    }
    return false;
  }

  /** One kernel is usually followed by another, which should not have to wake this thread again. */
  private static void helpAndLinger(Workers first) {
    first.help();
    if (SPARE_CORES.tryAcquire()) {
      try {
        for (Workers job = linger(); job != null; job = linger()) {
          job.help();
        }
      } finally {
        SPARE_CORES.release();
      }
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // only speed depends on the scheduler
  private static @Nullable Workers linger() {
    AtomicReference<@Nullable Workers> mailbox = new AtomicReference<>();
    LINGERING.add(mailbox);
    long until = System.nanoTime() + LINGER_NANOS;
    Thread.yield(); // to the JIT, say, which has more use for the core
    while (mailbox.get() == null && System.nanoTime() - until < 0 && !POOL.hasQueuedSubmissions()) {
      Thread.onSpinWait();
    }
    Workers job = mailbox.getAndSet(CLOSED);
    if (job == null) {
      LINGERING.remove(mailbox); // whoever brings a job has taken it out
    }
    return job;
  }

  private void help() {
    helping.incrementAndGet();
    try {
      Interrupts.runUnless(caller::isInterrupted, this::work);
    } finally { // a full heap may strike outside the work, and the caller would wait for ever
      if (helping.decrementAndGet() == 0) {
        LockSupport.unpark(caller);
      }
    }
  }

  private void work() {
    long task = nextTask.getAndIncrement();
    try {
      if (task < taskCount) {
        LongConsumer mine = Objects.requireNonNull(runner).get();
        for (; task < taskCount; task = nextTask.getAndIncrement()) {
          mine.accept(task);
          if (isInterruptible) {
            Interrupts.check();
          }
        }
      }
    } catch (RuntimeException | Error thrown) {
      fail(task, thrown);
    }
  }

  private void awaitHelpers() {
    long spinUntil = helping.get() > 0 ? System.nanoTime() + SPIN_NANOS : 0;
    while (helping.get() > 0) {
      if (System.nanoTime() - spinUntil < 0) {
        Thread.onSpinWait();
      } else {
        LockSupport.park(this);
      }
    }
    runner = null; // a helper that is still queued must not keep the kernel's memory alive
  }

  private synchronized void fail(long task, Throwable thrown) {
    nextTask.accumulateAndGet(taskCount, Math::max);
    if (task < failedTask) {
      failedTask = task;
      failure = thrown;
    }
  }

  private synchronized void rethrow() {
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    if (failure instanceof Error error) {
      throw error;
    }
  }

  /** It inherits neither a context class loader nor thread locals from its first caller. */
  private static ForkJoinWorkerThread newThread(ForkJoinPool pool) {
    ForkJoinWorkerThread thread =
        new ForkJoinWorkerThread(Threads.rootGroup(), pool, /* preserveThreadLocals= */ false) {};
    thread.setName("fuselage-worker-" + thread.threadId());
    return thread;
  }
}
