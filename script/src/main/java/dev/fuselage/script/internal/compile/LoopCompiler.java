package dev.fuselage.script.internal.compile;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.run.Shortcut;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Watches the loops of one script and its imports, and compiles those that become hot. */
public final class LoopCompiler implements Shortcut.Source {
  /** So many interpreted passes take about as long as compiling a loop. */
  public static final int USUAL_PATIENCE = 2000;

  private static final int DEEPEST_WAIT = 2;

  private final int patience;
  private final List<WatchedLoop> loops = new ArrayList<>();

  /** A compiler that waits for so many passes of an outermost loop and those inside it. */
  public LoopCompiler(int patience) {
    this.patience = patience;
  }

  @Override
  public synchronized Shortcut forLoop(Position position, int depth) {
    // An inner loop waits longer, since it would be compiled again as a part of the outer one.
    loops.add(new WatchedLoop(position, (long) patience << (2 * Math.min(depth, DEEPEST_WAIT))));
    return loops.getLast();
  }

  /** What has come of the hot loops so far, in the order of the source. */
  public synchronized List<Verdict> verdicts() {
    List<Verdict> verdicts = new ArrayList<>();
    for (WatchedLoop loop : loops) {
      verdicts.addAll(loop.verdicts());
    }
    verdicts.sort(
        Comparator.comparing(
            Verdict::position,
            Comparator.comparing(Position::file).thenComparingInt(Position::line)));
    return verdicts;
  }
}
