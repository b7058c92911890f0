package dev.fuselage.internal.cpu.code;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One flat loop, in two forms that give the same bits. Vector code is many times slower than scalar
 * code until the JIT has optimised it, so a busy stage has its vector form warmed in the
 * background.
 */
public final class Stage {
  private static final Cache<Signature, Stage> CACHE =
      Caffeine.newBuilder().maximumSize(2048).executor(Runnable::run).build();
  private static final LongAdder COMPILED = new LongAdder();

  /** Work, in additions, after which a vector form is likely to repay the JIT's time. */
  private static final long BUSY = 1 << 23;

  /** Past this many operations the JIT stops inlining, and boxes vectors. */
  static final int MAX_VECTOR_WEIGHT = 160;

  private final Signature signature;
  private final int cost;
  private final @Nullable RunLoads runLoads;
  private volatile @Nullable Code scalar;
  private volatile @Nullable Code vector;
  private volatile @Nullable Code provenVector;
  private volatile @Nullable Trial trial;

  /** 0 until it is known. */
  private volatile int lanes;

  /** A hint, so threads may lose each other's updates. */
  private long workUntilBusy = BUSY;

  private Stage(Signature signature) {
    this.signature = signature;
    this.runLoads = RunLoads.of(signature);
    this.cost = signature.function().cost() + signature.registerCount();
  }

  static Stage of(Signature signature) {
    return CACHE.get(signature, Stage::new);
  }

  /** How many classes have been generated since the JVM started. */
  public static long compiledCount() {
    return COMPILED.sum();
  }

  void run(Frame frame, int[] registers, int from, int to) {
    if (runLoads != null && runLoads.tryToRun(frame, registers, from, to - from)) {
      return;
    }
    Code fast =
        switch (frame.tier) {
          case AUTO -> provenVector;
          case ALWAYS -> lanes() > 1 ? vector() : null;
          case NEVER -> null;
        };
    if (fast != null) {
      runVectors(fast, frame, registers, from, to);
      return;
    }
    Trial candidate =
        frame.tier == Tier.AUTO && workUntilBusy >= 0 ? account(frame, registers, to - from) : null;
    scalar().run(frame, registers, from, to);
    if (candidate != null) {
      propose(candidate);
    }
  }

  /** Makes the next run start a trial, or waits for the trial that has started. */
  void warmUp() {
    Trial started = trial;
    if (started != null) {
      started.await();
    } else {
      workUntilBusy = Math.min(workUntilBusy, 0);
    }
  }

  /** Ends the trial; the vector form runs from now on if it won. */
  void conclude(boolean vectorWon) {
    provenVector = vectorWon ? vector : null;
    trial = null;
  }

  Signature signature() {
    return signature;
  }

  /** The lanes in a vector, or 1 if there is no vector form. */
  int lanes() {
    if (lanes == 0) {
      int weight = Simd.weightOf(signature.function());
      // Vector code takes about twice the bytes of scalar code.
      boolean fits =
          weight <= MAX_VECTOR_WEIGHT && signature.size() <= GeneratedClass.LARGEST_SIZE / 2;
      lanes = fits ? Simd.lanesOf(signature) : 1;
    }
    return lanes;
  }

  Code scalar() {
    Code code = scalar;
    if (code == null) {
      code = compile(1);
    }
    return code;
  }

  Code vector() {
    Code code = vector;
    if (code == null) {
      code = compile(lanes());
    }
    return code;
  }

  private synchronized Code compile(int width) {
    Code known = width == 1 ? scalar : vector;
    if (known != null) {
      return known;
    }
    COMPILED.increment();
    Code code = GeneratedClass.compile(signature, width);
    if (width == 1) {
      scalar = code;
    } else {
      vector = code;
    }
    return code;
  }

  private void runVectors(Code fast, Frame frame, int[] registers, int from, int to) {
    int width = lanes;
    int done = from;
    int scalarLanes = width;
    while (done < to) {
      int stop = to - done >= width ? fast.run(frame, registers, done, to) : done;
      // Where rare lanes turn out to be the rule, each try of the vector code is wasted.
      scalarLanes = stop > done || done == from ? width : 2 * scalarLanes;
      done =
          stop < to
              ? scalar().run(frame, registers, stop, stop + Math.min(scalarLanes, to - stop))
              : to;
    }
  }

  /**
   * Counts the work. Once there is enough, it samples the inputs before the run may change them.
   */
  private @Nullable Trial account(Frame frame, int[] registers, int count) {
    long left = workUntilBusy - (long) count * frame.rows * cost;
    workUntilBusy = left;
    return left < 0 ? new Trial(this, frame, registers, count) : null;
  }

  private synchronized void propose(Trial candidate) {
    if (trial == null && provenVector == null) {
      trial = candidate;
      if (!WarmUp.offer(candidate)) {
        trial = null;
        workUntilBusy = BUSY;
      }
    }
  }
}
