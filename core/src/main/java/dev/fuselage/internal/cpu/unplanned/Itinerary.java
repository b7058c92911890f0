package dev.fuselage.internal.cpu.unplanned;

import java.util.List;

/** The legs of a loop and the code for each, for every call of one key. */
final class Itinerary {
  /** The uses after which a key is likely to repay looking into its edges too. */
  private static final int OFTEN = 8;

  final LoopKey key;

  /** In the order of their first indices. */
  final Task[] tasks;

  final Verdict verdict;

  /** Whether small parts were left general, to save time on a key that may never come again. */
  private final boolean isHasty;

  /** A hint, so threads may lose each other's updates. */
  private int uses;

  /** A leg that one thread runs. */
  record Task(LegCode code, Leg leg) {}

  /** Where a loop runs best. */
  enum Verdict {
    ONE_THREAD,
    ALL_THREADS,
    PLANNER
  }

  Itinerary(LoopKey key, List<Task> tasks, Verdict verdict, boolean isHasty) {
    this.key = key;
    this.tasks = tasks.toArray(new Task[0]);
    this.verdict = verdict;
    this.isHasty = isHasty;
  }

  /** Counts a use, and tells whether it is time for a thorough itinerary. */
  boolean isOutgrown() {
    return isHasty && ++uses >= OFTEN;
  }
}
