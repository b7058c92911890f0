package dev.fuselage.cli;

import java.time.Duration;
import java.util.Arrays;
import java.util.function.LongSupplier;

/** Repeats a call until its time is steady: until the last two quarters of the runs agree. */
final class SteadyTimer {
  /** Scalar kernels look steady too, until their vector forms arrive from the background. */
  private static final long MIN_NANOS = Duration.ofSeconds(4).toNanos();

  private static final long MAX_NANOS = Duration.ofSeconds(20).toNanos();
  private static final long WINDOW_NANOS = Duration.ofSeconds(1).toNanos();
  private static final int MIN_STEADY_RUNS = 8;
  private static final double TOLERANCE = 0.04;

  private final LongSupplier nanoClock;
  private long[] times = new long[1024];
  private int runs;

  private SteadyTimer(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  static Timing time(Runnable call, LongSupplier nanoClock) {
    return new SteadyTimer(nanoClock).repeat(call);
  }

  private Timing repeat(Runnable call) {
    long start = runOnce(call);
    long elapsed = 0;
    boolean steady = false;
    while (!steady && elapsed < MAX_NANOS) {
      long windowEnd = Math.max(MIN_NANOS, elapsed + WINDOW_NANOS);
      while (elapsed < windowEnd) {
        elapsed = runOnce(call) - start;
      }
      steady = isSteady();
    }
    return new Timing(times[0] / 1e6, median(runs / 2, runs) / 1e6, runs, steady);
  }

  /** Records one call, and returns the clock at its end. */
  private long runOnce(Runnable call) {
    if (runs == times.length) {
      times = Arrays.copyOf(times, 2 * runs);
    }
    long start = nanoClock.getAsLong();
    call.run();
    long end = nanoClock.getAsLong();
    times[runs++] = end - start;
    return end;
  }

  private boolean isSteady() {
    if (runs < MIN_STEADY_RUNS) {
      return false;
    }
    int lastQuarter = runs - runs / 4;
    double earlier = median(runs / 2, lastQuarter);
    double later = median(lastQuarter, runs);
    return Math.abs(later - earlier) <= TOLERANCE * later;
  }

  private double median(int from, int to) {
    long[] sorted = Arrays.stream(times, from, to).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2.0;
  }
}
