package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Slabs;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.LoopOperands;
import org.jspecify.annotations.Nullable;

/**
 * Folds each term with all those before it in its line, strictly in order. Threads take whole
 * lines, and many lines may share a vector.
 */
final class Scan implements Slab.Work {
  private final Accumulation accumulation;
  private final int operandCount;
  private final int lineCount;
  private final Loop chunks;
  private final @Nullable Finisher lastFinisher;

  private Scan(
      Accumulation accumulation,
      Fold fold,
      boolean lastOnly,
      Lines lines,
      LoopOperands operands,
      Tier tier) {
    this.accumulation = accumulation;
    this.operandCount = operands.count();
    this.lineCount = (int) lines.count();
    long[] totalSteps = lines.denseSteps(1);
    Lines carrying = lines.with(operandCount, accumulation.fields, totalSteps, 0);
    long chunk =
        Math.max(
            Math.min(
                    Tuning.SLAB_WORK / accumulation.producer.work,
                    needsScratch(accumulation, fold, lastOnly)
                        ? Tuning.SCRATCH_SLAB
                        : Long.MAX_VALUE)
                / lineCount,
            1);
    Slab.Preparer preparer = (axes, own) -> new Chunk(fold, lastOnly, carrying.in(axes), own, tier);
    this.chunks =
        chunk >= lines.length()
            ? Slab.whole(
                preparer.prepare(
                    carrying.slabAxes(), operands.withRoom(operandCount, accumulation.fields)))
            : new SlabLoop(
                Slabs.whole(carrying.kept()).and(carrying.terms(), chunk),
                Double.MAX_VALUE,
                1,
                preparer);
    this.lastFinisher =
        lastOnly
            ? new Finisher(
                fold.finish(),
                fold.counts(),
                lines.kept(),
                totalSteps,
                operands,
                accumulation.given,
                tier)
            : null;
  }

  /** The operands are the producer's, and then the fold's outputs. The lines have one axis. */
  static Loop of(
      Accumulation accumulation,
      Fold fold,
      boolean lastOnly,
      Lines lines,
      LoopOperands operands,
      CpuContext context) {
    if (BlockedScan.suits(accumulation, lines)) {
      return new BlockedScan(accumulation, fold, lastOnly, lines, operands, context);
    }
    long size = lines.count() * lines.length();
    int work = accumulation.producer.work + accumulation.combiner.function().cost();
    long most = Slabs.sizeFor(size, work, context.threads()) / lines.length();
    // Lines that lie side by side are read in long runs, for as long as every thread has some.
    long run =
        lines.areSideBySide()
            ? Math.min(Tuning.TILE, Math.max(lines.count() / context.threads(), Tuning.CACHE_LINE))
            : 1;
    most = Math.clamp(Math.max(most, run), 1, Math.max(Tuning.SLAB_TOTALS, run));
    if (most >= lines.count()) {
      return Slab.whole(new Scan(accumulation, fold, lastOnly, lines, operands, context.tier()));
    }
    return new SlabLoop(
        Slabs.cut(lines.kept(), most, 0).and(lines.terms(), lines.length()),
        (double) size * work,
        context.threads(),
        (axes, own) -> new Scan(accumulation, fold, lastOnly, lines.in(axes), own, context.tier()));
  }

  @Override
  public void run(LoopOperands operands, Slab slab) {
    try (Workspace workspace = Workspace.borrow()) {
      LoopOperands carrying = operands.withRoom(operandCount, accumulation.fields);
      workspace.reserve(carrying, operandCount, accumulation.combiner.types(), lineCount);
      chunks.run(carrying);
      if (lastFinisher != null) {
        lastFinisher.run(carrying, operandCount, operands);
      }
    }
  }

  @Override
  public void describe(LoopOperands operands, Description description) {
    chunks.describe(operands.withRoom(operandCount, accumulation.fields), description);
  }

  private static boolean needsScratch(Accumulation accumulation, Fold fold, boolean lastOnly) {
    return !accumulation.fuses() || !(lastOnly || LoopBody.of(fold.finish()).isIdentity);
  }

  /** The work on one chunk. Its operands are the scan's, and then the totals so far. */
  private final class Chunk implements Slab.Work {
    private final int given = accumulation.given;
    private final int fields = accumulation.fields;
    private final int size;

    /** Whether the running totals are the outputs, and so the operands are the scanner's own. */
    private final boolean isInPlace;

    private final ChunkScanner scanner;
    private final @Nullable Finisher finisher;

    Chunk(Fold fold, boolean lastOnly, Lines lines, LoopOperands operands, Tier tier) {
      this.size = (int) (lines.count() * lines.length());
      this.isInPlace = !lastOnly && LoopBody.of(fold.finish()).isIdentity;
      long[] steps = lines.denseSteps(lines.length());
      int running = lastOnly ? 0 : fields;
      this.finisher =
          lastOnly || isInPlace
              ? null
              : new Finisher(
                  fold.finish(), fold.counts(), lines.slabAxes(), steps, operands, given, tier);
      Lines own =
          isInPlace
              ? lines
              : lines
                  .with(given, running, steps, steps[steps.length - 1])
                  .with(given + running, fields, lines.denseSteps(1), 0);
      this.scanner = new ChunkScanner(accumulation, lastOnly, own, scannerOperands(operands), tier);
    }

    @Override
    public void run(LoopOperands operands, Slab slab) {
      try (Workspace workspace = Workspace.borrow()) {
        LoopOperands own = scannerOperands(operands);
        if (finisher != null) {
          workspace.reserve(own, given, accumulation.combiner.types(), size);
        }
        scanner.run(own, slab.lastOrigin() == 0, workspace);
        if (finisher != null) {
          finisher.run(own, given, operands);
        }
      }
    }

    @Override
    public void describe(LoopOperands operands, Description description) {
      scanner.describe(scannerOperands(operands), description);
    }

    private LoopOperands scannerOperands(LoopOperands operands) {
      if (isInPlace) {
        return operands;
      }
      LoopOperands own = operands.withRoom(given, finisher == null ? fields : 2 * fields);
      own.setMemory(own.count() - fields, operands, operandCount, fields);
      return own;
    }
  }
}
