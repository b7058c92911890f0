package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.gpu.internal.code.IndexBody;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Nest;
import java.util.Arrays;
import java.util.List;

/** Reductions in any order: trees over short runs, which keeps float sums accurate. */
final class Reductions {
  /** How many elements a work-item folds by itself. */
  private static final int RUN = 32;

  /**
   * Runs grow rather than store more totals than this, since the input may itself take no memory.
   */
  private static final long MOST_TOTALS = 1 << 24;

  /** A line is shared among work-items only as far as each still gets this many elements. */
  private static final int SHORTEST_RUN = 8;

  /** How many neighbouring lines a group reads at once, where those are neighbours in memory. */
  private static final int WIDTH = 32;

  private Reductions() {}

  static void add(Recipe recipe, Kernel.Loop loop, Kernel.Reduction reduction) {
    Fold fold = reduction.fold();
    add(
        recipe,
        new IndexBody(loop.producer(), reduction.axes(), loop.outputs()),
        fold.combiner(),
        loop.producer().tables(),
        IndexBody.finishing(fold.finish(), fold.counts(), reduction.axes(), reduction.outputs()));
  }

  private static void add(
      Recipe recipe, IndexBody source, Combiner combiner, List<Access> tables, IndexBody sink) {
    long tupleBytes = Element.of(combiner.types()).byteSize();
    int group = recipe.groupSize(size -> size * tupleBytes);
    boolean along = runsAlongLines(source.nest());
    long mostLanes =
        along ? group : Math.max(1, group / Math.min(WIDTH, powerOfTwoFrom(source.lines())));
    long lanes = Math.min(mostLanes, powerOfTwoFrom(Math.ceilDiv(source.length(), SHORTEST_RUN)));
    long run =
        Math.max(
            RUN, Math.ceilDiv(source.length(), lanes * Math.max(1, MOST_TOTALS / source.lines())));
    long parts = Math.ceilDiv(source.length(), lanes * run);
    long[] shape = along ? new long[] {source.lines(), parts} : new long[] {parts, source.lines()};
    long partAxis = along ? 0b10 : 0b01;
    List<Access> partial = parts == 1 ? List.of() : recipe.scratch(combiner.types(), shape);
    recipe.add(
        recipe
            .newKernel(group, source.size())
            .pass("RUN", run)
            .define("ALONG", along)
            .batch(SHORTEST_RUN, source.producer().function(), combiner.function())
            .pass("LINES", source.lines())
            .pass("LENGTH", source.length())
            .pass("LANES", lanes)
            .pass("PARTS", parts)
            .tuple(combiner.types())
            .identity(combiner)
            .combine(combiner, tables)
            .body("produce", source)
            .body("consume", parts == 1 ? sink : IndexBody.writing(partAxis, partial))
            .finish(Skeleton.REDUCE, Math.ceilDiv(source.lines(), group / lanes) * parts));
    if (parts > 1) {
      add(recipe, IndexBody.reading(shape, partAxis, partial), combiner, tables, sink);
    }
  }

  /** Whether the largest operand's neighbours in memory belong to the same line. */
  static boolean runsAlongLines(Nest nest) {
    int closest = nest.rank() - 1;
    long largest = 0;
    for (Input operand : nest.operands()) {
      if (operand instanceof Access(_, _, Layout layout)
          && layout.distinctSize() > Math.max(largest, 1)) {
        largest = layout.distinctSize();
        closest =
            Arrays.stream(layout.axesByStride())
                .filter(axis -> layout.stride(axis) != 0)
                .reduce(closest, (_, later) -> later);
      }
    }
    return nest.isFolded(closest);
  }

  private static long powerOfTwoFrom(long least) {
    return Long.highestOneBit(2 * least - 1);
  }
}
