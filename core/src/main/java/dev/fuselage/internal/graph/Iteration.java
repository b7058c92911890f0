package dev.fuselage.internal.graph;

import java.util.List;

/**
 * Takes a state through some steps. The operands are the fields of the first state, then the items
 * with one row for each step, then what the step captured. The results are the fields of the last
 * state, and then those of every step's outputs, along a new first axis.
 *
 * @param count the steps, at least one; or {@link #WHILE_TRUE}
 * @param firstKept how many of the state's first arrays are left out of the results
 */
public record Iteration(StepGraph step, long count, int firstKept) implements Algorithm {
  /**
   * Steps are taken for as long as the state's first array, one bool, is true. Such a loop has no
   * items and no outputs.
   */
  public static final long WHILE_TRUE = -1;

  public boolean isCounted() {
    return count != WHILE_TRUE;
  }

  /** The arrays of the state whose last values are results. */
  public List<Port> keptState() {
    return step.state().subList(firstKept, step.state().size());
  }

  @Override
  public String title() {
    return isCounted() ? "loop of " + count + (count == 1 ? " step" : " steps") : "while loop";
  }

  @Override
  public boolean holdsUsersCode() {
    return step.graph().holdsUsersCode();
  }

  @Override
  public boolean mayFail() {
    return !isCounted() || step.mayFail();
  }
}
