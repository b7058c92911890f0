package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Slabs;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Memo;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a function's first result holds, appends the others to the outputs. A thread packs a slab's
 * into scratch with no branch, waits its turn to learn where they go, and copies them there.
 */
final class Compaction implements Loop {
  private static final Memo<List<ScalarType>, LoopBody> PACKINGS = new Memo<>(256);

  private final LoopBody body;
  private final List<ScalarType> types;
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
    this.types = body.function.resultTypes().subList(1, body.resultCount());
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

  /** Stores each field at the end of its table, and moves those ends if the mask holds. */
  private static LoopBody packing(List<ScalarType> types) {
    FunctionBuilder builder = new FunctionBuilder();
    Value kept = builder.parameter(ScalarType.BOOL).to(ScalarType.I32);
    List<Value> ends = new ArrayList<>();
    for (Value field : builder.parameters(types)) {
      Value end = builder.parameter(ScalarType.I32);
      builder.store(builder.constant(true), ends.size(), end, field);
      ends.add(end.add(kept));
    }
    return LoopBody.ofStep(builder.build(ends), types.size());
  }

  private final class Part implements Slab.Work {
    private final int size;

    /** Null if the inputs are the mask and the fields, each on one axis. */
    private final @Nullable StoredTerms terms;

    private final int fields = types.size();
    private final Loop packing;

    Part(Lines lines, LoopOperands operands, Tier tier) {
      boolean areInPlace = body.isIdentity && lines.along().size() == 1;
      this.size = (int) lines.length();
      this.terms =
          areInPlace
              ? null
              : new StoredTerms(body, body.resultCount(), lines, operands, new CpuContext(1, tier));
      Axis along = areInPlace ? lines.terms() : lines.inScratch(fields + 1, size, 0).terms();
      // The mask and the fields, and then where each packed field ends.
      LoopOperands values = areInPlace ? operands : new LoopOperands(fields + 1);
      this.packing =
          Sweep.fold(
              PACKINGS.get(types, () -> packing(types)),
              List.of(),
              along.withOperands(fields + 1, fields, 0),
              values.withRoom(fields + 1, fields),
              tier);
    }

    @Override
    public void run(LoopOperands operands, Slab slab) {
      try (Workspace workspace = Workspace.borrow()) {
        LoopOperands values =
            terms == null ? operands : terms.produce(operands, slab.lastOrigin(), workspace);
        LoopOperands packed = new LoopOperands(fields);
        workspace.reserve(packed, 0, types, size);
        int count = pack(values, packed);
        slab.awaitTurn();
        long before = stored;
        stored += count;
        slab.passTurn();
        if (before + count > wanted) {
          throw Kernel.Filter.maskChanged();
        }
        for (int field = 0, output = body.inputCount; field < fields; field++, output++) {
          long to = operands.starts()[output] + before * outputSteps[field];
          BoxCopy.run(
              types.get(field),
              packed.array(field),
              packed.start(field),
              1,
              operands.array(output),
              to,
              outputSteps[field],
              count);
        }
      }
    }

    /** Tells how many there are. */
    private int pack(LoopOperands values, LoopOperands packed) {
      LoopOperands own = values.withRoom(fields + 1, fields);
      int[] ends = new int[fields];
      List<Region> tables = new ArrayList<>(fields);
      for (int field = 0; field < fields; field++) {
        ends[field] = packed.start(field);
        own.set(fields + 1 + field, ends, field);
        tables.add(
            new Region(Buffer.ofArray(packed.array(field)), types.get(field), Layout.SCALAR));
      }
      own.setTables(tables);
      packing.run(own);
      return ends[0] - packed.start(0);
    }

    @Override
    public void describe(LoopOperands operands, Description description) {
      if (terms != null) {
        terms.describe(operands, description);
      }
    }
  }
}
