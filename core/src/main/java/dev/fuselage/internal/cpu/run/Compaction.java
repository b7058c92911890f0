package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Slabs;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Picking;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

/**
 * Where a function's first result holds, appends the others to the outputs. A thread lists a slab's
 * places with no branch, waits its turn to learn where they go, and picks each field from those.
 */
final class Compaction implements Loop {
  private final LoopBody body;
  private final long[] outputSteps;
  private final long wanted;
  private final Loop slabs;

  /** How many have been appended, which only the slab whose turn it is may touch. */
  private long stored;

  /** The operands are the function's inputs, and then outputs of {@code wanted} elements. */
  Compaction(
      LoopBody body,
      Lines lines,
      long[] outputSteps,
      long wanted,
      LoopOperands operands,
      CpuContext context) {
    this.body = body;
    this.outputSteps = outputSteps;
    this.wanted = wanted;
    long size = lines.length();
    long most =
        Math.min(Slabs.sizeFor(size, body.work, context.threads()), Tuning.SCRATCH_SLAB / 2);
    this.slabs =
        most >= size
            ? Slab.whole(new Part(lines, operands, context.tier()))
            : new SlabLoop(
                Slabs.cut(lines.slabAxes(), most, 0),
                (double) size * body.work,
                context.threads(),
                (axes, own) -> new Part(lines.in(axes), own, context.tier()));
  }

  @Override
  public void run(LoopOperands operands) {
    stored = 0;
    slabs.run(operands);
    if (stored < wanted) {
      throw Kernel.Filter.maskChanged();
    }
  }

  @Override
  public void describe(LoopOperands operands, Description description) {
    slabs.describe(operands, description);
    description.add("compacted in turn");
  }

  private static int list(boolean[] mask, int from, int count, int[] places, int first) {
    int end = first;
    for (int i = 0; i < count; i++) {
      places[end] = i;
      end += mask[from + i] ? 1 : 0;
    }
    return end - first;
  }

  private final class Part implements Slab.Work {
    private final int size;

    /** Null if the inputs are the mask and the fields, as runs of Java arrays. */
    private final @Nullable StoredTerms terms;

    Part(Lines lines, LoopOperands operands, Tier tier) {
      boolean areInPlace = body.isIdentity && lines.along().size() == 1;
      for (int i = 0; areInPlace && i < body.inputCount; i++) {
        areInPlace = operands.isArray(i) && lines.terms().step(i) == 1;
      }
      this.size = (int) lines.length();
      this.terms =
          areInPlace ? null : new StoredTerms(body, body.resultCount(), lines, operands, tier);
    }

    @Override
    public void run(LoopOperands operands, Slab slab) {
      try (Workspace workspace = Workspace.borrow()) {
        LoopOperands values =
            terms == null ? operands : terms.produce(operands, slab.lastOrigin(), workspace);
        int first = workspace.reserve(ScalarType.I32, size + 1);
        int[] places = (int[]) workspace.array(ScalarType.I32);
        int count = list((boolean[]) values.array(0), values.start(0), size, places, first);
        slab.awaitTurn();
        long before = stored;
        stored += count;
        slab.passTurn();
        if (before + count > wanted) {
          throw Kernel.Filter.maskChanged();
        }
        for (int field = 0, output = body.inputCount;
            field < outputSteps.length;
            field++, output++) {
          ScalarType type = body.types[output + 1];
          long to = operands.starts()[output] + before * outputSteps[field];
          boolean isRun = operands.isArray(output) && outputSteps[field] <= 1;
          int start = isRun ? (int) to : workspace.reserve(type, count);
          Object target = isRun ? operands.array(output) : workspace.array(type);
          Picking.copy(
              values.array(field + 1),
              values.start(field + 1),
              places,
              first,
              count,
              target,
              start);
          if (!isRun) {
            BoxCopy.run(
                type, target, start, 1, operands.array(output), to, outputSteps[field], count);
          }
        }
      }
    }

    @Override
    public void describe(LoopOperands operands, Description description) {
      if (terms != null) {
        terms.describe(operands, description);
      }
    }
  }
}
