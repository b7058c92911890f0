package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.fourier.Step;
import dev.fuselage.internal.memory.Threshold;
import java.util.List;

/**
 * Transforms long lines as matrices: the columns are transformed, twisted by roots of unity, and
 * stored as rows, and then the new columns are transformed. A task takes one panel of columns
 * through all that in cache, so memory is crossed twice.
 */
record FourSteps(Workspace space, long rows, long columns) {
  static final long IN_CACHE = Threshold.TRANSFORMED_IN_CACHE.value();

  /** The longest column that may need a chirp. Past it, a chirp takes the whole line. */
  static final long LONGEST_ROUGH = 2 * IN_CACHE;

  /** Fewer points in all are over before another thread could help. */
  static final long SHARED = 4 * IN_CACHE;

  /** From this many lines, a panel takes the same column of each. */
  private static final int FEWEST_SIDE_BY_SIDE = 4;

  /** Work on one panel of columns. */
  private interface Task {
    /**
     * @param isAcross whether the panel holds one column of every line
     */
    void run(Workspace panel, long line, long column, boolean isAcross);
  }

  /** The rows of the matrix for a length, or 1 if it is better taken whole. */
  static long rowsOf(long length) {
    if (length <= IN_CACHE) {
      return 1;
    }
    long rows = (long) Math.sqrt((double) length);
    while (length % rows != 0) {
      rows--;
    }
    return length / rows <= LONGEST_ROUGH || Passes.canTake(length) ? rows : 1;
  }

  void run(Grid source, Grid target, double scale) {
    long length = rows * columns;
    Grid middle = source.buffer() == target.buffer() ? space.scratch(length) : target;
    // A twist is the product of two roots, whose tables are a fraction of the line.
    int group = Workspace.widthFor(space.type, rows);
    Grid fine = space.tables.twiddles(length, rows, group);
    Grid coarse = space.tables.roots(length, length / group + 1, group).repeated();
    forEachPanel(
        columns,
        group,
        (panel, line, column, isAcross) -> {
          Grid work = panel.panel(rows);
          Grid from = source.fromLine(line).from(column);
          panel.forwardWhole(rows, side(from, columns, 1, isAcross), work, 1);
          Grid near = isAcross ? fine.fromLine(column % group).repeated() : fine;
          panel.map(Step.TWIST, rows, List.of(work, near, coarse.every(column / group), work));
          Grid to = middle.fromLine(line).from(column * rows);
          panel.store(rows, work, side(to, 1, rows, isAcross), 1);
        });
    forEachPanel(
        rows,
        Workspace.widthFor(space.type, columns),
        (panel, line, column, isAcross) ->
            panel.forwardWhole(
                columns,
                side(middle.fromLine(line).from(column), rows, 1, isAcross),
                side(target.fromLine(line).from(column), rows, 1, isAcross),
                scale));
  }

  private void forEachPanel(long count, int group, Task task) {
    boolean isAcross = space.width >= FEWEST_SIDE_BY_SIDE;
    long perLine = Math.ceilDiv(count, group);
    (rows * columns * space.width < SHARED ? space.context.onOneThread() : space.context)
        .forEach(
            isAcross ? count : perLine * space.width,
            index -> {
              long column = isAcross ? index : index % perLine * group;
              int width = isAcross ? space.width : (int) Math.min(group, count - column);
              try (Workspace panel =
                  new Workspace(space.type, space.context.onOneThread(), width)) {
                task.run(panel, isAcross ? 0 : index / perLine, column, isAcross);
              }
            });
  }

  /** Columns side by side, given how many points apart their own points and they themselves lie. */
  private static Grid side(Grid lines, long perPoint, long perColumn, boolean isAcross) {
    return lines.withSteps(
        perPoint * lines.pointStep(), isAcross ? lines.lineStep() : perColumn * lines.pointStep());
  }
}
