package dev.fuselage.internal.transform.map;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.derivative.LoopPruning;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.List;

/** A derived function that adds to a table, and its transpose, as in {@link Definition.AddAt}. */
final class Additions {
  private final Usage usage;
  private final ScalarFunction adding;
  private final ScalarFunction transpose;

  /** The {@code target} is the number of that table, and the count of the others. */
  Additions(ScalarFunction adding, ScalarFunction transpose, int target) {
    List<ScalarFunction> pruned = List.of(LoopPruning.of(adding), LoopPruning.of(transpose));
    this.usage = new Usage(pruned, target);
    this.adding = usage.narrowed(pruned.getFirst());
    this.transpose = usage.narrowed(pruned.getLast());
  }

  NdArray sums(long size, long[] space, List<NdArray> operands, List<NdArray> tables) {
    return Forms.addAt(
        size, space, adding, transpose, usage.operandsAmong(operands), usage.tablesAmong(tables));
  }
}
