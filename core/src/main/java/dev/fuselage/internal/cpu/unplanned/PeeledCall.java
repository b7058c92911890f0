package dev.fuselage.internal.cpu.unplanned;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a loop, in the order of their first indices, for every call of one key. */
final class PeeledCall {
  /** The uses after which a key is likely to repay looking into its edges too. */
  private static final int OFTEN = 8;

  final LoopKey key;

  /** Null if the loop runs better with a plan. */
  final @Nullable List<PartLoop> parts;

  /** Whether small parts were left general, to save time on a key that may never come again. */
  private final boolean isHasty;

  /** A hint, so threads may lose each other's updates. */
  private int uses;

  PeeledCall(LoopKey key, @Nullable List<PartLoop> parts, boolean isHasty) {
    this.key = key;
    this.parts = parts;
    this.isHasty = isHasty;
  }

  /** Counts a use, and tells whether it is time to peel it thoroughly. */
  boolean isOutgrown() {
    return isHasty && ++uses >= OFTEN;
  }
}
