package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.fourier.Lengths;
import dev.fuselage.internal.fourier.Step;
import dev.fuselage.internal.fourier.Transformer;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;

/** Transforms one group of lines, and holds the memory that this takes. */
final class Workspace extends Transformer<Grid> implements AutoCloseable {
  /** A panel may outgrow the second-level cache, as long runs of memory matter more. */
  private static final int MOST_PANEL_BYTES = 512 << 10;

  /** Very short lines are taken in panels of this size, which repay the calls that they take. */
  private static final int LEAST_PANEL_BYTES = 32 << 10;

  /** More lines side by side are no quicker, and leave fewer tasks to share. */
  private static final int ENOUGH_LINES = 56;

  /** The numbers that one task of a long loop takes. */
  private static final int CHUNK = Threshold.SCRATCH_SLAB.intValue() / 8;

  /** More numbers than this get memory of their own, which may be off the heap. */
  private static final long MOST_STACKED = 2 * Threshold.SCRATCH_SLAB.value();

  final ScalarType type;
  final CpuContext context;

  /** The number of lines. */
  final int width;

  final Tables tables;
  private final Scratch stack;
  private final List<Buffer> allocated = new ArrayList<>();

  /** A panel's chirp is padded to a length that it is still quicker to take whole. */
  private boolean isInShortChirp;

  Workspace(ScalarType type, CpuContext context, int width) {
    this.type = type;
    this.context = context;
    this.width = width;
    this.tables = new Tables(type, context);
    this.stack = Scratch.take(type);
  }

  /** How many lines of this length are best taken together, on any machine. */
  static int widthFor(ScalarType type, long length) {
    long points = Passes.canTake(length) ? length : Lengths.ofChirp(length);
    long stripBytes = 2 * points * Tuning.CACHE_LINE;
    int perStrip = Tuning.CACHE_LINE / type.byteSize();
    long strips =
        Math.min(
            MOST_PANEL_BYTES / stripBytes,
            Math.max(LEAST_PANEL_BYTES / stripBytes, ENOUGH_LINES / perStrip));
    // With an odd number of cache lines from point to point, a column uses every set of the cache.
    return (int) (strips | 1) * perStrip;
  }

  @Override
  protected void forward(long length, Grid source, Grid target, double scale) {
    long rows = isInShortChirp ? 1 : FourSteps.rowsOf(length);
    if (rows == 1) {
      forwardWhole(length, source, target, scale);
      return;
    }
    long mark = stack.mark();
    int kept = allocated.size();
    new FourSteps(this, rows, length / rows).run(source, target, scale);
    release(mark, kept);
  }

  /** As {@link #forward}, without cutting the lines into a matrix. */
  void forwardWhole(long length, Grid source, Grid target, double scale) {
    long mark = stack.mark();
    int kept = allocated.size();
    if (Passes.canTake(length)) {
      Passes.run(this, (int) length, source, target, scale);
    } else {
      isInShortChirp = length <= FourSteps.LONGEST_ROUGH;
      byChirp(length, source, target, scale);
      isInShortChirp = false;
    }
    release(mark, kept);
  }

  @Override
  protected void map(Step step, long points, List<Grid> operands) {
    StepLoops loops = StepLoops.of(step, type);
    int chunk = Math.max(CHUNK / width, 1) * (context.threads() == 1 ? 4 : 1);
    if (points > chunk) {
      context.forEach(
          Math.ceilDiv(points, chunk),
          task -> {
            List<Grid> parts = new ArrayList<>();
            for (Grid operand : operands) {
              parts.add(operand.from(task * chunk));
            }
            loops.run(context.tier(), (int) Math.min(chunk, points - task * chunk), width, parts);
          });
    } else if (points > 0) {
      loops.run(context.tier(), (int) points, width, operands);
    }
  }

  /** Copies lines, and multiplies them on the way. */
  void store(long points, Grid source, Grid target, double scale) {
    if (scale == 1) {
      map(Step.COPY, points, List.of(source, target));
    } else {
      map(Step.SCALE, points, List.of(source, constant(scale), target));
    }
  }

  /** New lines in a Java array. */
  Grid panel(long points) {
    return stack.panel(points, width);
  }

  @Override
  protected Grid scratch(long points) {
    long count = points * width;
    if (count <= MOST_STACKED) {
      return panel(points);
    }
    allocated.add(Allocator.allocate(type, 2 * count));
    return Grid.panel(allocated.getLast(), type, 0, count * type.byteSize(), width);
  }

  @Override
  protected Grid constant(double value) {
    Object parts =
        type == ScalarType.F32 ? new float[] {(float) value, 0} : new double[] {value, 0};
    return new Grid(Buffer.ofArray(parts), 0, type.byteSize(), 0, 0);
  }

  @Override
  protected Grid roots(long order, long points) {
    return tables.roots(order, points, 1).repeated();
  }

  @Override
  protected Grid chirp(long length) {
    return tables.chirp(length).repeated();
  }

  @Override
  protected Grid chirpSpectrum(long length) {
    return tables
        .chirpSpectrum(
            length,
            Lengths.ofChirp(length),
            table -> {
              try (Workspace single = new Workspace(type, context, 1)) {
                single.writeChirpSpectrum(length, table);
              }
            })
        .repeated();
  }

  @Override
  public void close() {
    release(0, 0);
    stack.close();
  }

  private void release(long mark, int kept) {
    stack.release(mark);
    while (allocated.size() > kept) {
      Allocator.release(allocated.removeLast());
    }
  }
}
