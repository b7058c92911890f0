package dev.fuselage.script;

import dev.fuselage.script.internal.compile.Verdict;

/**
 * A loop of a script that ran long enough to be worth compiling, and what came of that. A loop that
 * has met several sets of types has one of these for each.
 *
 * {@snippet :
 * String source = "total = 0\nfor i in range(10_000): total += i * i";
 * HotLoop loop = Script.parse(source, "squares.py").run().hotLoops().getFirst();
 * assert loop.isCompiled() && loop.line() == 2;
 * assert loop.toString().equals("squares.py:2: loop compiled for total: int");
 * }
 */
public final class HotLoop {
  private final Verdict verdict;

  HotLoop(Verdict verdict) {
    this.verdict = verdict;
  }

  /** The line of its {@code for} or {@code while}, from 1. */
  public int line() {
    return verdict.position().line();
  }

  /** Whether it ran as compiled code, together with the loops inside it. */
  public boolean isCompiled() {
    return verdict.isCompiled();
  }

  /**
   * One line, for people to read: its place, and either the types that it was compiled for or why
   * it was not.
   */
  @Override
  public String toString() {
    return verdict.position().file()
        + ":"
        + line()
        + ": loop "
        + (isCompiled() ? "compiled" : "interpreted")
        + verdict.detail();
  }
}
