package dev.fuselage.internal.cpu.matmul;

import dev.fuselage.internal.cpu.CpuContext;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;

/**
 * A matrix times its own transpose. Each element below the diagonal has the terms of one above it,
 * in the same order, so it is copied.
 */
final class Symmetry {
  /** With fewer terms or rows, a copy across the diagonal saves nothing. */
  private static final int SHORTEST_SIDE = 64;

  private static final int BAND = 32;

  private Symmetry() {}

  static boolean paysFor(Region a, Region b) {
    Layout left = a.layout();
    return a.buffer() == b.buffer()
        && left.rank() == 2
        && Math.min(left.extent(0), left.extent(1)) >= SHORTEST_SIDE
        && left.permute(1, 0).equals(b.layout());
  }

  /** Copies the upper triangle of a square matrix to the lower. */
  static void mirror(Region square, CpuContext context) {
    long side = square.layout().extent(0);
    context.forEach(
        Math.ceilDiv(side, BAND),
        band -> {
          long top = band * BAND;
          long bottom = Math.min(side, top + BAND);
          copyBand(square, top, bottom - top);
          for (long row = top + 1; row < bottom; row++) {
            copyRow(square, row, top);
          }
        });
  }

  /** The columns before these rows meet the diagonal. */
  private static void copyBand(Region square, long top, long rows) {
    Layout whole = square.layout();
    Layout above = whole.permute(1, 0).slice(0, top, rows, 1).slice(1, 0, top, 1);
    Layout below = whole.slice(0, top, rows, 1).slice(1, 0, top, 1);
    Copies.copy(square.with(above), square.with(below));
  }

  /** From a column up to the diagonal. */
  private static void copyRow(Region square, long row, long column) {
    long start = square.layout().offset();
    long down = square.layout().stride(0);
    long across = square.layout().stride(1);
    Copies.run(
        square.type(),
        square.buffer(),
        start + column * down + row * across,
        down,
        square.buffer(),
        start + row * down + column * across,
        across,
        row - column);
  }
}
