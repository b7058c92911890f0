package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.cpu.fft.RunWriter.Side;
import java.util.ArrayList;
import java.util.List;

/** The vector loops that move numbers between a panel and memory of another layout. */
enum Shuffle {
  /** From lanes whose two parts are neighbours. */
  SPLIT {
    @Override
    void write(RunWriter run) {
      LaneMath math = run.math;
      int half = math.lanes / 2;
      run.forEachVector(
          () -> {
            List<Integer> parts = new ArrayList<>();
            for (int index : interleaved(run, run.source)) {
              parts.add(math.load(run.source.array(), index));
            }
            exchange(math, parts, 0, 1);
            parts.replaceAll(part -> math.rearrange(part, lane -> lane % half * 2 + lane / half));
            run.store(parts, run.target.start());
          });
    }
  },

  /** To such lanes. */
  JOIN {
    @Override
    void write(RunWriter run) {
      LaneMath math = run.math;
      int half = math.lanes / 2;
      run.forEachVector(
          () -> {
            List<Integer> parts = new ArrayList<>(run.load(run.source.start()));
            parts.replaceAll(part -> math.rearrange(part, lane -> lane / 2 + lane % 2 * half));
            exchange(math, parts, 0, 1);
            List<Integer> indices = interleaved(run, run.target);
            math.store(parts.getFirst(), run.target.array(), indices.getFirst());
            math.store(parts.getLast(), run.target.array(), indices.getLast());
          });
    }
  },

  /**
   * Squares of a vector's side, one after another. A square's rows are the real and the imaginary
   * part of each point in turn.
   */
  TRANSPOSE {
    @Override
    void write(RunWriter run) {
      LaneMath math = run.math;
      int fromAdvance = run.field("fromAdvance");
      int toAdvance = run.field("toAdvance");
      run.forEachVector(
          () -> {
            List<Integer> rows = new ArrayList<>();
            for (int row = 0; row < math.lanes; row++) {
              rows.add(math.load(run.source.array(), rowOf(run, run.source, row)));
            }
            for (int distance = 1; distance < math.lanes; distance *= 2) {
              for (int row = 0; row < math.lanes; row++) {
                if ((row & distance) == 0) {
                  exchange(math, rows, row, distance);
                }
              }
            }
            for (int row = 0; row < math.lanes; row++) {
              math.store(rows.get(row), run.target.array(), rowOf(run, run.target, row));
            }
            run.code.iload(run.source.start()).iload(fromAdvance).iadd().istore(run.source.start());
            run.code.iload(run.target.start()).iload(toAdvance).iadd().istore(run.target.start());
          });
    }
  };

  abstract void write(RunWriter run);

  /** The indices of the two vectors that hold both parts of the current lanes. */
  private static List<Integer> interleaved(RunWriter run, Side side) {
    int first = run.plus(side.start(), RunWriter.LANE, 2);
    run.code.iload(first).loadConstant(run.math.lanes).iadd();
    return List.of(first, run.keep());
  }

  private static int rowOf(RunWriter run, Side side, int row) {
    return run.plus(run.indexOf(side, row / 2), side.im(), row % 2);
  }

  /** Transposes each 2 x 2 square whose corners lie this far apart, from one row. */
  private static void exchange(LaneMath math, List<Integer> rows, int row, int distance) {
    int upper = rows.get(row);
    int lower = rows.get(row + distance);
    // One shuffle serves both rows, as shuffles cost more than blends.
    int crossing = math.rearrange(math.blend(lower, upper, distance), lane -> lane ^ distance);
    rows.set(row, math.blend(upper, crossing, distance));
    rows.set(row + distance, math.blend(crossing, lower, distance));
  }
}
