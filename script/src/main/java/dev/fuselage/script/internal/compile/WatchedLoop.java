package dev.fuselage.script.internal.compile;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.run.Code;
import dev.fuselage.script.internal.run.Cursor;
import dev.fuselage.script.internal.run.Frame;
import dev.fuselage.script.internal.run.Shortcut;
import dev.fuselage.script.internal.value.Limits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides when one loop leaves the interpreter, and keeps its variants for all runs and threads.
 */
final class WatchedLoop implements Shortcut {
  /** After so many of its own passes, a compiled {@code for} comes back to report its progress. */
  static final int PASSES_PER_REPORT = 1 << 16;

  private static final int MOST_VARIANTS = 16;
  private static final int LONGEST_DELAY = 1 << 12;

  /** What entering compiled code costs, and what an exception in it does, in interpreted passes. */
  private static final int ENTRY_COST = 2;

  private static final int FAILURE_COST = 32;

  private final Position position;
  private volatile List<Variant> variants = List.of();

  // These two are hints, so a lost update does no harm.
  private long passesToWait;
  private int delay;

  WatchedLoop(Position position, long patience) {
    this.position = position;
    this.passesToWait = patience;
  }

  @Override
  public int take(Frame frame, Code code, int head) {
    Cursor cursor = frame.cursor();
    long fresh = cursor.newPasses(frame);
    if (passesToWait > fresh) {
      passesToWait -= fresh;
      return head;
    }
    return cursor.isExhausted() ? head : enter(frame, code, head);
  }

  List<Verdict> verdicts() {
    List<Verdict> verdicts = new ArrayList<>();
    for (Variant variant : variants) {
      verdicts.add(variant.verdict(position));
    }
    return verdicts;
  }

  private int enter(Frame frame, Code code, int head) {
    Cursor cursor = frame.cursor();
    while (true) {
      Variant variant = find(frame) instanceof Variant known ? known : compile(frame, code, head);
      Variant.Outcome outcome = variant == null ? null : variant.run(frame);
      if (outcome == null) {
        settle(false);
        return head;
      }
      var _ = cursor.newPasses(frame); // only interpreted passes count toward a delay
      settle(outcome.passes() >= (outcome.failed() ? FAILURE_COST : ENTRY_COST));
      if (outcome.next() != head || outcome.passes() < PASSES_PER_REPORT || cursor.isExhausted()) {
        return outcome.next();
      }
      cursor.report();
      Limits.checkInterrupt();
    }
  }

  /** Attempts that do not pay become ever rarer, so that they cannot slow the interpreter much. */
  private void settle(boolean paid) {
    if (!paid) {
      delay = Math.clamp(2L * delay, 1, LONGEST_DELAY);
      passesToWait = delay;
    } else if (passesToWait != 0) {
      delay = 0;
      passesToWait = 0;
    }
  }

  private @Nullable Variant find(Frame frame) {
    for (Variant variant : variants) {
      if (variant.suits(frame)) {
        return variant;
      }
    }
    return null;
  }

  private synchronized @Nullable Variant compile(Frame frame, Code code, int head) {
    Variant variant = find(frame);
    if (variant == null && variants.size() < MOST_VARIANTS) {
      variant = Variant.compile(frame, code, head);
      List<Variant> more = new ArrayList<>(variants);
      more.add(variant);
      variants = List.copyOf(more);
    }
    return variant;
  }
}
