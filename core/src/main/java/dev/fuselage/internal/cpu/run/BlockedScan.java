package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Slabs;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Scans long lines on all cores, in one pass over memory. A thread scans a block on its own into
 * cache, waits its turn to learn what came before the block, and then combines that with every
 * element as it stores them.
 */
final class BlockedScan implements Loop {
  private static final int BLOCK = Threshold.SCAN_BLOCK.intValue();
  private static final int FEWEST_BLOCKS = 8;

  /** With this many lines each thread can have its own, and so many go into one slab. */
  private static final int MANY_LINES = 16;

  private final Accumulation accumulation;
  private final List<ScalarType> types;
  private final long length;
  private final SlabLoop slabs;

  /** The total of each of the present slab's lines, up to its block. */
  private final LoopOperands carry;

  BlockedScan(
      Accumulation accumulation,
      Fold fold,
      boolean lastOnly,
      Lines lines,
      LoopOperands operands,
      CpuContext context) {
    this.accumulation = accumulation;
    this.types = accumulation.combiner.types();
    this.length = lines.length();
    this.carry = new LoopOperands(types.size());
    for (int field = 0; field < types.size(); field++) {
      carry.set(field, JavaArrays.allocate(types.get(field), 2 * MANY_LINES), 0);
    }
    this.slabs =
        new SlabLoop(
            Slabs.cut(lines.kept(), lines.areSideBySide() ? MANY_LINES : Tuning.CHAINS, 0)
                .and(lines.terms(), BLOCK),
            (double) lines.count() * (double) length * accumulation.producer.work,
            context.threads(),
            (axes, own) -> new Block(fold, lastOnly, lines.in(axes), own, context.tier()));
  }

  /** Blocks move the last bits of floats, so for those the length alone decides. */
  static boolean suits(Accumulation accumulation, Lines lines) {
    return accumulation.combiner.associative()
        && lines.length() >= (long) FEWEST_BLOCKS * BLOCK
        && (accumulation.rounds || lines.count() < MANY_LINES);
  }

  @Override
  public void run(LoopOperands operands) {
    slabs.run(operands);
  }

  @Override
  public void describe(LoopOperands operands, Description description) {
    slabs.describe(operands, description);
  }

  /** Takes a tuple and a later one, and finishes their combination. */
  private ScalarFunction afterPrefix(Fold fold) {
    ScalarFunction combine = accumulation.combiner.function();
    return ScalarFunction.of(
        combine.parameters(),
        (f, x) ->
            f.inline(
                fold.finish(),
                Lists.concat(
                    f.inline(combine, x),
                    fold.counts().stream()
                        .map(count -> f.constant(ScalarType.I64, count))
                        .toList())));
  }

  /** The work on one block of a few lines. */
  private final class Block implements Slab.Work {
    private final int given = accumulation.given;
    private final int fields = types.size();
    private final int running;
    private final int lineCount;
    private final int size;
    private final ChunkScanner scanner;
    private final Loop extending;

    /** Stores the results of a line's first block or, if only the last is wanted, that. */
    private final Finisher finisher;

    private final @Nullable Loop storing;

    Block(Fold fold, boolean lastOnly, Lines lines, LoopOperands operands, Tier tier) {
      this.running = lastOnly ? 0 : fields;
      this.lineCount = (int) lines.count();
      this.size = (int) (lines.count() * lines.length());
      long[] steps = lines.denseSteps(lines.length());
      long[] totalSteps = lines.denseSteps(1);
      Lines own =
          lines
              .with(given, running, steps, steps[steps.length - 1])
              .with(given + running, fields, totalSteps, 0);
      this.scanner =
          new ChunkScanner(
              accumulation, lastOnly, own, operands.withRoom(given, running + fields), tier);
      this.extending =
          Sweep.map(
              LoopBody.of(accumulation.combiner.function()),
              List.of(Axis.single(0).withOperands(0, 3 * fields, 1).withExtent(lineCount)),
              new LoopOperands(3 * fields),
              false,
              tier);
      this.finisher =
          new Finisher(
              fold.finish(),
              fold.counts(),
              lastOnly ? lines.kept() : lines.slabAxes(),
              lastOnly ? totalSteps : steps,
              operands,
              given,
              tier);
      Lines local = lines.inScratch(fields, lines.length(), given);
      List<Axis> kept = new ArrayList<>();
      for (Axis axis : local.kept()) {
        kept.add(axis.withLeadingOperands(fields, totalSteps[kept.size()], 0));
      }
      kept.add(
          lines.areSideBySide() ? kept.size() - 1 : kept.size(),
          local.terms().withLeadingOperands(fields, 0, 0));
      this.storing =
          lastOnly
              ? null
              : Sweep.map(
                  LoopBody.of(afterPrefix(fold)),
                  kept,
                  operands.withLeadingRoom(2 * fields, given),
                  false,
                  tier);
    }

    @Override
    public void run(LoopOperands operands, Slab slab) {
      boolean isFirst = slab.lastOrigin() == 0;
      try (Workspace workspace = Workspace.borrow()) {
        LoopOperands own = operands.withRoom(given, running + fields);
        workspace.reserve(own, given, types.subList(0, running), size);
        workspace.reserve(own, given + running, types, lineCount);
        scanner.run(own, true, workspace);

        LoopOperands extended = operands.withRoom(0, 3 * fields);
        workspace.reserve(extended, 0, types, lineCount);
        extended.setMemory(fields, own, given + running, fields);
        extended.setMemory(2 * fields, carry, 0, fields);
        slab.awaitTurn();
        if (isFirst) {
          copy(extended, fields, 2 * fields);
        } else {
          copy(extended, 2 * fields, 0);
          extending.run(extended);
        }
        if (storing == null && slab.lastOrigin() + BLOCK >= length) {
          finisher.run(carry, 0, operands);
        }
        slab.passTurn();

        if (storing != null && isFirst) {
          finisher.run(own, given, operands);
        } else if (storing != null) {
          LoopOperands last = operands.withLeadingRoom(2 * fields, given);
          last.setMemory(0, extended, 0, fields);
          last.setMemory(fields, own, given, fields);
          storing.run(last);
        }
      }
    }

    @Override
    public void describe(LoopOperands operands, Description description) {
      scanner.describe(operands.withRoom(given, running + fields), description);
    }

    private void copy(LoopOperands tuples, int from, int to) {
      for (int i = 0; i < fields; i++) {
        System.arraycopy(
            tuples.array(from + i),
            tuples.start(from + i),
            tuples.array(to + i),
            tuples.start(to + i),
            lineCount);
      }
    }
  }
}
