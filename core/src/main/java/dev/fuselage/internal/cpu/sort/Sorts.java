package dev.fuselage.internal.cpu.sort;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import java.util.BitSet;
import java.util.List;

/**
 * Stable sorts along the last axis, with NaN last, from any layout into a dense one. Elements keep
 * their bits. The caller keeps all buffers reachable.
 */
public final class Sorts {
  private static final int SHORT_ROW = Threshold.SORTED_BY_ONE_THREAD.intValue();

  /** A row up to this long stays with one thread, when each thread can have rows of its own. */
  private static final int MEDIUM_ROW = 8 * SHORT_ROW;

  private Sorts() {}

  /** What {@link #run} does, for an explanation. */
  public static String describe(Algorithm algorithm) {
    return switch (algorithm) {
      case Algorithm.Argsort _ -> "a stable sort of each row's positions";
      case Algorithm.Select _ -> "a selection from each row";
      case Algorithm.Partition _ -> "a partition of each row";
      default -> "a sort of each row";
    };
  }

  /**
   * Runs a {@code Sort}, an {@code Argsort}, a {@code Select} or a {@code Partition} on its
   * operands.
   */
  public static void run(
      Algorithm algorithm, List<Region> operands, Region output, CpuContext context) {
    if (output.layout().size() == 0) {
      return;
    }
    Rows from = new Rows(operands.getFirst());
    Rows to = new Rows(output);
    Rows last = operands.size() > 1 ? new Rows(operands.getLast()) : from;
    long rowCount = from.count();
    Sorters sorters = new Sorters(context, rowCount * from.length());
    if (algorithm instanceof Algorithm.Partition(boolean wantsPositions)) {
      RowSelect.run(from, last, to, wantsPositions, sorters);
      return;
    }
    RowSort sort =
        switch (algorithm) {
          case Algorithm.Sort _ -> new ValueSort(from, to);
          case Algorithm.Argsort _ -> new PositionSort(from, to);
          case Algorithm.Select _ -> new RankSelection(from, last, to);
          default -> throw new IllegalArgumentException("not a plain sort: " + algorithm);
        };
    // Both spans are products of the same last extents, so the lesser divides the greater.
    long span =
        Network.suits(rowCount, from.length())
            ? Math.min(from.evenlySpaced(), last.evenlySpaced())
            : 0;
    if (Network.suits(span, from.length())) {
      sortTogether(sort, rowCount, from.length(), span, sorters);
    } else if (from.length() <= (rowCount >= context.threads() ? MEDIUM_ROW : SHORT_ROW)) {
      sorters.forEachItem(rowCount, from.length(), sort::sortShort);
    } else {
      for (long row = 0; row < rowCount; row++) {
        sort.sortLong(row, sorters);
      }
    }
  }

  /** Cuts each span of evenly spaced rows into equal blocks, each for one pass of a network. */
  private static void sortTogether(
      RowSort sort, long rowCount, long length, long span, Sorters sorters) {
    long blockRows = Math.ceilDiv(span, Math.ceilDiv(span, Network.MOST_ROWS));
    long blocksPerSpan = Math.ceilDiv(span, blockRows);
    sorters.forEachItem(
        rowCount / span * blocksPerSpan,
        blockRows * length,
        (block, sorter) -> {
          long within = block % blocksPerSpan * blockRows;
          long first = block / blocksPerSpan * span + within;
          BitSet again = sort.sortTogether(first, (int) Math.min(blockRows, span - within), sorter);
          for (int i = again.nextSetBit(0); i >= 0; i = again.nextSetBit(i + 1)) {
            sort.sortShort(first + i, sorter);
          }
        });
  }
}
