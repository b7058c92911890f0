package dev.fuselage.internal.cpu.matmul;

import dev.fuselage.internal.cpu.threads.CpuContext;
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
    return (a.buffer() == b.buffer() || (a.array() != null && a.array() == b.array()))
        && left.rank() == 2
        && Math.min(left.extent(0), left.extent(1)) >= SHORTEST_SIDE
        && left.permute(1, 0).equals(b.layout());
  }

  /** Copies the upper triangle of a square matrix to the lower. */
  static void mirror(Matrix square, CpuContext context) {
    context.forEach(
        Math.ceilDiv(square.rows(), BAND),
        band -> {
          long top = band * BAND;
          copyAcross(square, top, 0, BAND, top);
          for (long row = top + 1; row < Math.min(square.rows(), top + BAND); row++) {
            copyAcross(square, row, top, 1, row - top);
          }
        });
  }

  /** Fills a block below the diagonal from its image above. */
  private static void copyAcross(Matrix square, long row, long column, long rows, long columns) {
    square
        .transposed()
        .block(row, column, rows, columns)
        .copyTo(square.block(row, column, rows, columns));
  }
}
