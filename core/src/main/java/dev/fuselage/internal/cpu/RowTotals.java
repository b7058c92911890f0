package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Transposes;

/**
 * One thread's totals for a block of short rows, each of which is reduced to one tuple. Every row
 * gets a ring of its own. The rings are then transposed, so that all rows are folded side by side.
 */
final class RowTotals {
  /** The rings of this many rows stay in the first-level cache. */
  static final int MOST_ROWS = 128;

  private final Combiner combiner;
  private final int ringLength;
  private final Object[] rings;
  private final Object[] planes;
  private final Frame merge;

  RowTotals(Combiner combiner, Accumulator.Code code, int ringLength, int mostRows, Tier tier) {
    this.combiner = combiner;
    this.ringLength = ringLength;
    this.rings = Tuples.allocate(combiner.types(), ringLength * mostRows);
    this.planes = Tuples.allocate(combiner.types(), ringLength * mostRows);
    this.merge = code.laneByLane().newFrame(ringLength * mostRows, tier);
    merge.bindAll(planes.length, planes);
  }

  /** Where {@link #reduce} leaves its tuples. */
  Object[] totals() {
    return planes;
  }

  /**
   * Reduces the rows from the walker's on, and stays at the last. The rings are the frame's state.
   */
  void reduce(Walker walker, Frame frame, int firstState, int rows) {
    for (int i = 0; i < rings.length; i++) {
      JavaArrays.fill(rings[i], 0, rows * ringLength, combiner.identity().get(i));
      frame.setRowStep(firstState + i, ringLength);
    }
    int done = 0;
    do {
      for (int i = 0; i < rings.length; i++) {
        frame.bind(firstState + i, rings[i], done * ringLength);
      }
      done += walker.run(frame, rows - done);
    } while (done < rows && walker.nextKeptRow());
    for (int i = 0; i < rings.length; i++) {
      Transposes.copy(rings[i], 0, ringLength, planes[i], 0, rows, rows, ringLength);
    }
    for (int half = ringLength / 2; half > 0; half /= 2) {
      for (int i = 0; i < planes.length; i++) {
        merge.bind(i, planes[i], half * rows);
      }
      merge.run(half * rows);
    }
  }
}
