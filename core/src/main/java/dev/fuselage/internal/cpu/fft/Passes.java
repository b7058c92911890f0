package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.fourier.Lengths;
import dev.fuselage.internal.fourier.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * Stockham's transform of a panel: a pass of butterflies for each factor of the length, to and fro
 * between two panels, which ends in natural order. Before a pass the panel is some blocks, one for
 * each frequency so far. A block has the same twiddles throughout, so it is one row of lanes.
 */
final class Passes {
  /** Butterflies of eight fill the registers, which leaves no room for twiddles. */
  private static final int FIRST_BITS = 3;

  private static final int LATER_BITS = 2;

  private Passes() {}

  static void run(Workspace space, int length, Grid source, Grid target, double scale) {
    List<Integer> radices = Lengths.radices(length, FIRST_BITS, LATER_BITS);
    if (radices.isEmpty()) {
      space.store(1, source, target, scale);
      return;
    }
    boolean endsInTarget = target.isPanel(space.type, space.width);
    Grid last = endsInTarget ? target : space.panel(length);
    Grid other = space.panel(length);
    Grid to = radices.size() % 2 == 1 ? last : other;
    Grid from = source;
    if (!source.isPanel(space.type, space.width)) {
      space.store(length, source, to, 1);
      from = to; // the first pass, of one block, may be in place
    }
    Grid roots = space.roots(length, length);
    int blocks = 1;
    for (int radix : radices) {
      pass(space, radix, blocks, length / blocks / radix, from, roots, to);
      blocks *= radix;
      from = to;
      to = to.re() == last.re() && to.buffer() == last.buffer() ? other : last;
    }
    if (!endsInTarget || scale != 1) {
      space.store(length, last, target, scale);
    }
  }

  private static void pass(
      Workspace space, int radix, int blocks, int run, Grid from, Grid roots, Grid to) {
    long size = space.type.byteSize();
    List<Grid> operands = new ArrayList<>(3 * radix);
    for (long k = 0; k < radix; k++) {
      operands.add(from.from(k * run).withSteps(from.pointStep() * radix * run, size));
    }
    for (long k = 1; k < radix && blocks > 1; k++) {
      operands.add(roots.every(k * run));
    }
    for (long k = 0; k < radix; k++) {
      operands.add(to.from(k * blocks * run).withSteps(to.pointStep() * run, size));
    }
    StepLoops.of(Step.butterfly(radix, blocks > 1), space.type)
        .run(space.context.tier(), blocks, run * space.width, operands);
  }
}
