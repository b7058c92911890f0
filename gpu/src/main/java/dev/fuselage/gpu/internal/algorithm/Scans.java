package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.gpu.internal.code.IndexBody;
import dev.fuselage.gpu.internal.code.KernelWriter;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import java.util.function.Consumer;

/**
 * Folds in order. No group may wait for another, so a line of several tiles takes three steps: the
 * tiles' totals, a scan of those, and a scan of each tile from the total before it.
 */
final class Scans {
  private static final int MOST_ITEMS = 15;
  private static final long LONGEST_UNSHARED = 64;

  /** This many lines fill a device with a work-item for each. */
  private static final long MANY_LINES = 1 << 14;

  private static final long ROWS = 0b10;

  private Scans() {}

  static void add(Recipe recipe, Kernel.Scan scan) {
    long axis = 1L << scan.axis();
    Fold fold = scan.fold();
    add(
        recipe,
        new IndexBody(scan.producer(), axis, List.of()),
        fold.combiner(),
        scan.producer().tables(),
        IndexBody.finishing(fold.finish(), fold.counts(), axis, scan.writes()),
        scan.lastOnly());
  }

  /** Hands {@code sink} every running total, or only the last of each line, as its step 0. */
  static void add(
      Recipe recipe,
      IndexBody source,
      Combiner combiner,
      List<Access> tables,
      IndexBody sink,
      boolean lastOnly) {
    if (!combiner.associative()
        || source.length() <= LONGEST_UNSHARED
        || (source.lines() >= MANY_LINES && !Reductions.runsAlongLines(source.nest()))) {
      KernelWriter kernel =
          start(recipe, recipe.groupSize(), MOST_ITEMS, source, combiner, tables, sink, lastOnly);
      recipe.addStriding(kernel.pass("LINES", source.lines()), Skeleton.FOLD_LINES, source.lines());
      return;
    }
    long tupleBytes = Element.of(combiner.types()).byteSize();
    int group = recipe.groupSize(size -> 4 * size * tupleBytes);
    long items = Math.min(MOST_ITEMS, (recipe.localBytes() / group / tupleBytes - 2) | 1);
    long tiles = Math.ceilDiv(source.length(), group * items);
    long[] shape = {source.lines(), tiles};
    List<Access> totals = recipe.scratch(combiner.types(), shape);
    IndexBody readTotals = IndexBody.reading(shape, ROWS, totals);
    IndexBody writeTotals = IndexBody.writing(ROWS, totals);
    Consumer<KernelWriter> launch =
        kernel ->
            recipe.add(
                kernel
                    .define("ITEMS", items)
                    .pass("TILES", tiles)
                    .finish(Skeleton.SCAN, source.lines() * tiles));
    if (tiles > 1) {
      launch.accept(start(recipe, group, items, source, combiner, tables, writeTotals, true));
      add(recipe, readTotals, combiner, tables, lastOnly ? sink : writeTotals, lastOnly);
    }
    if (tiles == 1 || !lastOnly) {
      launch.accept(
          start(recipe, group, items, source, combiner, tables, sink, lastOnly)
              .body("carry", readTotals));
    }
  }

  /** The sum of integers of one type. */
  static Combiner counting(ScalarType type) {
    return Combiner.ordered(
        ScalarFunction.of(List.of(type, type), (_, x) -> List.of(x.get(0).add(x.get(1)))));
  }

  private static KernelWriter start(
      Recipe recipe,
      int group,
      long batch,
      IndexBody source,
      Combiner combiner,
      List<Access> tables,
      IndexBody sink,
      boolean totalsOnly) {
    return recipe
        .newKernel(group, source.size())
        .batch(batch, source.producer().function(), combiner.function())
        .define("TOTALS_ONLY", totalsOnly)
        .pass("LENGTH", source.length())
        .tuple(combiner.types())
        .combine(combiner, tables)
        .body("produce", source)
        .body("consume", sink);
  }
}
