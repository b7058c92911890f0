package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.fourier.Lengths;
import dev.fuselage.internal.fourier.Step;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/**
 * Stockham's transform of a panel: a pass for each factor of the length, to and fro between two
 * panels, which ends in natural order. Before a pass the panel is some blocks, one for each
 * frequency so far. A block has the same twiddles throughout, and each of its points is a long run
 * of lanes. One line alone ends with many blocks of short runs, so it is transposed on the way, and
 * its last passes have their lanes across the blocks. That changes no bit.
 */
final class Passes {
  /** Past this, the sums of a prime's pass cost more than a chirp's two longer transforms. */
  private static final int LARGEST_PRIME = 113;

  /** The JIT would not inline all of a larger butterfly's vector operations. */
  private static final int LARGEST_BUTTERFLY = 8;

  /** Butterflies of eight fill the registers, which leaves no room for twiddles. */
  private static final int FIRST_BITS = 3;

  private static final int LATER_BITS = 2;

  /** A prime's sums read each of so many lanes many times, from the first-level cache. */
  private static final int STRIP = 16;

  /** A run of up to this many scalars does not repay a call. */
  private static final int FEW_LANES = 5;

  /** A shorter line does not repay its transposition. */
  private static final int SHORTEST_TRANSPOSED = 384;

  private final Workspace space;
  private final ScalarType type;
  private final int length;
  private final Grid twiddles;
  private Grid from;
  private Grid to;
  private Grid spare;
  private int blocks = 1;
  private boolean isTransposed;

  private Passes(Workspace space, int length, Grid from, Grid to, Grid spare) {
    this.space = space;
    this.type = space.type;
    this.length = length;
    this.twiddles = space.tables.twiddles(length, length, 1);
    this.from = from;
    this.to = to;
    this.spare = spare;
  }

  static boolean canTake(long length) {
    return Lengths.roughPart(length, LARGEST_PRIME) == 1;
  }

  static void run(Workspace space, int length, Grid source, Grid target, double scale) {
    if (length == 1) {
      space.store(1, source, target, scale);
      return;
    }
    List<Integer> radices = Lengths.radices(length, FIRST_BITS, LATER_BITS);
    int untransposed = space.width == 1 ? passesBeforeTransposing(length, radices) : radices.size();
    boolean startsInLast = untransposed < radices.size();
    for (int radix : radices) {
      startsInLast ^= radix <= LARGEST_BUTTERFLY; // a larger one goes there and back
    }
    boolean endsInTarget = target.isPanel(space.type, space.width);
    Grid last = endsInTarget ? target : space.panel(length);
    Grid other = space.panel(length);
    Grid first = startsInLast ? last : other;
    boolean isPanel = source.isPanel(space.type, space.width);
    if (!isPanel) {
      space.store(length, source, first, 1); // the first pass, of one block, may be in place
    }
    Passes passes =
        new Passes(space, length, isPanel ? source : first, first, startsInLast ? other : last);
    for (int i = 0; i < radices.size(); i++) {
      if (i == untransposed) {
        passes.transpose();
      }
      passes.pass(radices.get(i));
    }
    if (!endsInTarget || scale != 1) {
      space.store(length, last, target, scale);
    }
  }

  /** Those that follow are butterflies with more blocks than a run has points. */
  private static int passesBeforeTransposing(int length, List<Integer> radices) {
    int count = radices.size();
    for (int points = 1; length >= SHORTEST_TRANSPOSED; points *= radices.get(--count)) {
      int radix = radices.get(count - 1);
      if (radix > LARGEST_BUTTERFLY || length / points / radix <= points) {
        break;
      }
    }
    return count;
  }

  private void transpose() {
    long size = type.byteSize();
    int points = length / blocks;
    List<Grid> grids =
        List.of(from.withSteps(size, points * size), to.withSteps(blocks * size, size));
    StepLoops.of(Step.COPY, type).run(space.context.tier(), points, blocks, grids);
    turnRound();
    isTransposed = true;
  }

  private void pass(int radix) {
    int points = length / blocks / radix;
    if (isTransposed) {
      transposedButterflies(radix, points);
    } else if (radix <= LARGEST_BUTTERFLY) {
      butterflies(radix, points);
    } else {
      fold(radix, points);
      turnRound();
      sums(radix, points);
    }
    turnRound();
    blocks *= radix;
  }

  private void butterflies(int radix, int points) {
    int lanes = points * space.width;
    PassKernel kernel = PassKernel.of(Step.butterfly(radix, blocks > 1), type);
    int vectorLanes = vectorLanes(kernel, lanes);
    Run run = newRun(twiddles);
    run.fromStep = lanes;
    run.toStep = blocks * lanes;
    if (blocks > 1 && vectorLanes == 0 && lanes <= FEW_LANES) {
      run.fromAdvance = radix * lanes;
      run.toAdvance = lanes;
      run.rootStep = points;
      for (int lane = 0; lane < lanes; lane++, run.from++, run.to++) {
        kernel.acrossBlocks().run(run, 0, blocks);
      }
      return;
    }
    for (int block = 0; block < blocks; block++) {
      run.root = block * points;
      run.rootStep = run.root;
      kernel.run(run, vectorLanes, lanes);
      run.from += radix * lanes;
      run.to += lanes;
    }
  }

  private void transposedButterflies(int radix, int points) {
    PassKernel kernel = PassKernel.of(Step.butterfly(radix, true), type).withRootsInLanes();
    int vectorLanes = vectorLanes(kernel, blocks);
    Run run = newRun(space.tables.twiddles(length, radix, blocks, points));
    run.fromStep = points * blocks;
    run.toStep = blocks;
    run.root = blocks;
    run.rootStep = blocks;
    for (int point = 0; point < points; point++) {
      kernel.run(run, vectorLanes, blocks);
      run.from += blocks;
      run.to += radix * blocks;
    }
  }

  /** Replaces opposite points, once twiddled, by their sum and their difference. */
  private void fold(int radix, int points) {
    int lanes = points * space.width;
    PassKernel kernel = PassKernel.of(Step.FOLD, type);
    int vectorLanes = vectorLanes(kernel, lanes);
    Run run = newRun(twiddles);
    int source = run.from;
    int target = run.to;
    for (int block = 0; block < blocks; block++) {
      int start = block * radix * lanes;
      System.arraycopy(run.source, source + start, run.target, target + start, lanes);
      System.arraycopy(
          run.source,
          source + start + run.sourceIm,
          run.target,
          target + start + run.targetIm,
          lanes);
      for (int k = 1; 2 * k < radix; k++) {
        run.from = source + start + k * lanes;
        run.to = target + start + k * lanes;
        run.fromStep = (radix - 2 * k) * lanes;
        run.toStep = run.fromStep;
        run.root = k * block * points;
        run.rootStep = (radix - 2 * k) * block * points;
        kernel.run(run, vectorLanes, lanes);
      }
    }
  }

  private void sums(int radix, int points) {
    int lanes = points * space.width;
    int half = radix / 2;
    PassKernel kernel = PassKernel.of(Step.PAIRS, type);
    int vectorLanes = vectorLanes(kernel, lanes);
    Run run = newRun(space.tables.twiddles(radix, half + PassWriter.FREQUENCIES, half + 1));
    int source = run.from;
    int target = run.to;
    run.radix = radix;
    run.fromStep = lanes;
    run.toStep = blocks * lanes;
    run.rootStep = half + 1;
    for (int block = 0; block < blocks; block++) {
      for (int lane = 0; lane < lanes; lane += STRIP) {
        int count = Math.min(STRIP, lanes - lane);
        run.from = source + block * radix * lanes + lane;
        run.to = target + block * lanes + lane;
        for (int frequency = 0; frequency <= half; frequency += PassWriter.FREQUENCIES) {
          run.frequency = frequency;
          run.root = frequency * run.rootStep;
          kernel.run(run, Math.clamp(vectorLanes - lane, 0, count), count);
        }
      }
    }
  }

  private void turnRound() {
    from = to;
    to = spare;
    spare = from;
  }

  private int vectorLanes(PassKernel kernel, int lanes) {
    return kernel.vectorLanes(space.context.tier(), (long) length * space.width, lanes);
  }

  private Run newRun(Grid roots) {
    return new Run(type, from, to, roots);
  }
}
