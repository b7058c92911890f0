package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Slabs;
import dev.fuselage.internal.cpu.schedule.SumOrder;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Lists;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Stores a producer's first results, and reduces the rest with a combiner that commutes. Threads
 * find the totals of blocks, and if a line has several, another reduction combines those.
 */
final class Reduction implements Loop {
  private final Accumulation accumulation;
  private final int given;
  private final int fields;
  private final CpuContext context;
  private final boolean fuses;
  private final SumOrder order;
  private final boolean mayStopEarly;

  /**
   * The terms in each total that is stored: a block, or where those are too many a block of a later
   * level.
   */
  private final long span;

  /** How many such totals there are, and the step from one of a line's to the next. */
  private final long partCount;

  private final long partStep;

  private final Loop slabs;
  private final @Nullable Reduction next;

  /** Where it starts, in lines that lie on several axes. */
  private long firstTerm;

  /** Whether the only result is known, as that of {@code any} is at the first true term. */
  private final AtomicBoolean settled;

  /** The operands are the producer's, and then the fold's outputs. */
  Reduction(
      Accumulation accumulation,
      Fold fold,
      Lines lines,
      LoopOperands operands,
      CpuContext context) {
    this(accumulation, fold, lines, operands, context, accumulation.orderFor(lines.length()), null);
  }

  /**
   * @param fixed the order that it must keep if its combiner rounds
   * @param whole the reduction of which this is one span, if any
   */
  private Reduction(
      Accumulation accumulation,
      Fold fold,
      Lines lines,
      LoopOperands operands,
      CpuContext context,
      SumOrder fixed,
      @Nullable Reduction whole) {
    this.settled = whole != null ? whole.settled : new AtomicBoolean();
    long length = lines.length();
    this.accumulation = accumulation;
    this.given = accumulation.given;
    this.fields = accumulation.fields;
    this.context = context;
    this.fuses = length == 0 || (lines.along().size() == 1 && accumulation.fuses());
    this.order = accumulation.rounds ? fixed : quickestOrder(lines);
    LoopBody producer = accumulation.producer;
    this.mayStopEarly =
        whole != null
            ? whole.mayStopEarly
            : lines.count() == 1 && given == producer.inputCount && !producer.function.hasEffect();
    long terms = order.block();
    while (whole == null
        && terms < length
        && lines.count() * (length / terms) > Threshold.STORED_BLOCKS.value()) {
      terms = Math.min(terms * order.above().block(), length);
    }
    this.span = terms;
    long parts = Math.ceilDiv(length, span);
    this.partCount = lines.count() * parts;
    if (parts <= 1) {
      this.partStep = 0;
      this.slabs = cut(fold, lines, operands);
      this.next = null;
      return;
    }
    long[] steps = lines.denseSteps(parts);
    this.partStep = steps[lines.kept().size()];
    this.slabs =
        cut(
            accumulation.plainFold(),
            lines.with(given, fields, steps, 0),
            operands.withRoom(given, fields));
    this.next =
        new Reduction(
            accumulation.ofStoredTerms(),
            fold,
            lines.inScratch(fields, parts, given),
            operands.withLeadingRoom(fields, given),
            context,
            fixed.above(),
            null);
  }

  @Override
  public void run(LoopOperands operands) {
    settled.setPlain(false);
    runUnlessSettled(operands);
  }

  private void runUnlessSettled(LoopOperands operands) {
    if (next == null) {
      slabs.run(operands);
      return;
    }
    try (Workspace workspace = Workspace.borrow()) {
      LoopOperands first = operands.withRoom(given, fields);
      workspace.reserve(first, given, accumulation.combiner.types(), Math.toIntExact(partCount));
      slabs.run(first);
      LoopOperands second = operands.withLeadingRoom(fields, given);
      second.setMemory(0, first, given, fields);
      next.run(second);
    }
  }

  @Override
  public void describe(LoopOperands operands, Description description) {
    slabs.describe(next == null ? operands : operands.withRoom(given, fields), description);
  }

  private SumOrder quickestOrder(Lines lines) {
    LoopBody step = (fuses ? accumulation : accumulation.ofStoredTerms()).step();
    return SumOrder.ofAny(
        lines.length(),
        step.lanes(context.tier()),
        fields,
        lines.areSideBySide() ? lines.kept().getLast().extent() : 1);
  }

  private Loop cut(Fold fold, Lines lines, LoopOperands operands) {
    long size = lines.count() * lines.length();
    long taken = Math.min(lines.length(), span);
    int work = fuses ? accumulation.step().work : accumulation.producer.work;
    long most = Slabs.sizeFor(size, work, context.threads());
    Slabs cuts;
    if (span > order.block()) {
      cuts = Slabs.cut(lines.kept(), most / taken, given).and(lines.terms(), taken);
    } else {
      most = Math.min(most, Math.ceilDiv(Tuning.SLAB_TOTALS, order.slots()) * taken);
      most = fuses ? most : Math.min(most, Tuning.SCRATCH_SLAB);
      // Costly terms in a few blocks would leave threads idle, so those share the terms instead.
      boolean sharesTerms =
          !fuses && most < taken && partCount < Tuning.TASKS_PER_THREAD * context.threads();
      if (most >= size || sharesTerms) {
        return Slab.whole(
            new Blocks(fold, lines, operands, sharesTerms ? context : context.onOneThread()));
      }
      long[] units = new long[lines.kept().size() + 1];
      Arrays.fill(units, 1);
      units[units.length - 1] = span;
      cuts = Slabs.cut(Lists.concat(lines.kept(), List.of(lines.terms())), units, most, given);
    }
    return new SlabLoop(
        cuts.along(lines.slabAxes()),
        (double) size * work,
        context.threads(),
        (axes, own) ->
            span > order.block()
                ? new Span(fold, lines.in(axes), own)
                : new Blocks(fold, lines.in(axes), own, context.onOneThread()));
  }

  /** Moves the stored totals to a slab's, and gives its first term. */
  private long enter(LoopOperands operands, Slab slab) {
    long first = slab.lastOrigin();
    for (int i = given; i < operands.count(); i++) {
      operands.starts()[i] += first / span * partStep;
    }
    return firstTerm + first;
  }

  /** The work on a slab of whole blocks. */
  private final class Blocks implements Slab.Work {
    private final @Nullable StoredTerms terms;
    private final BlockFolder folder;

    Blocks(Fold fold, Lines lines, LoopOperands operands, CpuContext ofTerms) {
      Tier tier = context.tier();
      this.terms =
          fuses ? null : new StoredTerms(accumulation.producer, fields, lines, operands, ofTerms);
      this.folder =
          fuses
              ? new BlockFolder(accumulation, fold, order, lines, partStep, operands, tier)
              : new BlockFolder(
                  accumulation.ofStoredTerms(),
                  fold,
                  order,
                  lines.inScratch(fields, lines.length(), given),
                  partStep,
                  operands.withLeadingRoom(fields, given),
                  tier);
    }

    @Override
    public void run(LoopOperands operands, Slab slab) {
      if (settled.get()) {
        return;
      }
      long first = enter(operands, slab);
      try (Workspace workspace = Workspace.borrow()) {
        if (folder.run(
                terms == null ? operands : terms.produce(operands, first, workspace), workspace)
            && mayStopEarly) {
          settled.set(true);
        }
      }
    }

    @Override
    public void describe(LoopOperands operands, Description description) {
      if (terms != null) {
        terms.describe(operands, description);
      }
      folder.describe(description);
    }
  }

  /** The work on a slab of one span, which is a reduction of its own. */
  private final class Span implements Slab.Work {
    private final Reduction reduction;

    Span(Fold fold, Lines lines, LoopOperands operands) {
      this.reduction =
          new Reduction(
              accumulation, fold, lines, operands, context.onOneThread(), order, Reduction.this);
    }

    @Override
    public void run(LoopOperands operands, Slab slab) {
      if (!settled.get()) {
        reduction.firstTerm = enter(operands, slab);
        reduction.runUnlessSettled(operands);
      }
    }

    @Override
    public void describe(LoopOperands operands, Description description) {
      reduction.describe(operands, description);
    }
  }
}
