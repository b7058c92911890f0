package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.schedule.SumOrder;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.plan.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the total of each block of a slab's lines, in a {@link SumOrder}.
 *
 * <p>That order is only a way to split the axis of the terms: into blocks, turns and slots. Blocks
 * and slots are then kept axes like any other, so a row's slots may be the lanes, or neighbouring
 * columns may, or both together. One nest runs along the turns, and a second along the slots.
 */
final class BlockFolder {
  private final Accumulation accumulation;
  private final int given;
  private final int fields;
  private final int totalCount;
  private final int slots;

  /** How many slots the second nest takes at a time, and how far apart they lie. */
  private final int together;

  private final long apart;
  private final List<Part> parts = new ArrayList<>(3);
  private final @Nullable Loop overSlots;
  private final @Nullable Finisher finisher;
  private final LoopOperands stepping;
  private final LoopOperands merging;

  /** A sweep, and how far its operands lie from the slab's first term. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Part(Loop sweep, long[] offsets) {}

  /**
   * The lines have one axis. The operands are the producer's, and then those that get the finished
   * totals, which are {@code blockStep} apart from block to block.
   */
  BlockFolder(
      Accumulation accumulation,
      Fold fold,
      SumOrder order,
      Lines lines,
      long blockStep,
      LoopOperands operands,
      Tier tier) {
    this.accumulation = accumulation;
    this.given = accumulation.given;
    this.fields = accumulation.fields;
    this.slots = order.slots();
    Axis terms = lines.terms();
    long blocks = Math.max(Math.ceilDiv(terms.extent(), order.block()), 1);
    this.totalCount = (int) (lines.count() * blocks);
    this.stepping = operands.withRoom(given, fields);
    this.together = accumulation.rounds ? SumOrder.QUARTET : 1;
    this.merging = new LoopOperands(slots == 1 ? 0 : (together + 1) * fields);

    long[] ringSteps = lines.denseSteps(blocks * slots);
    Lines rings = lines.with(given, fields, ringSteps, 0);
    long slotStep = ringSteps[ringSteps.length - 1];
    this.apart = slots / together * slotStep;
    Axis slot = terms.withOperands(given, fields, slotStep).withExtent(slots);
    Axis turn = rings.terms().inStrides(order.turns(), slots);
    Axis block =
        turn.inStrides(terms.extent() / order.block(), order.turns())
            .withOperands(given, fields, slots * slotStep);
    long rest = terms.extent() % order.block();
    // The full blocks, then the full turns of the last block, then its last turn.
    addPart(rings, List.of(block, slot), turn, block, 0, 0, tier);
    addPart(rings, List.of(slot), turn.withExtent(rest / slots), block, block.extent(), 0, tier);
    addPart(
        rings,
        List.of(slot.withExtent(rest % slots)),
        turn.withExtent(1),
        block,
        block.extent(),
        rest / slots,
        tier);
    stepping.forgetMemory();

    long[] totalSteps = lines.denseSteps(blocks);
    this.overSlots = slots == 1 ? null : overSlots(lines, blocks, ringSteps, totalSteps, tier);
    List<Axis> results =
        Lists.concat(
            lines.kept(),
            List.of(
                terms.withOperands(given, operands.count() - given, blockStep).withExtent(blocks)));
    this.finisher =
        Finisher.isNeedless(fold.finish(), results, totalSteps, operands, given)
            ? null
            : new Finisher(
                fold.finish(), fold.counts(), results, totalSteps, operands, given, tier);
  }

  /** Stores the totals, and tells whether one of them is absorbing. */
  boolean run(LoopOperands operands, Workspace workspace) {
    LoopOperands last = overSlots == null ? stepping : merging;
    int firstTotal = last.count() - fields;
    try {
      stepping.setMemory(0, operands, 0, given);
      stepping.setTables(operands.tables());
      if (finisher == null) {
        last.setMemory(firstTotal, operands, given, fields);
      } else {
        workspace.reserve(last, firstTotal, accumulation.combiner.types(), totalCount);
      }
      clear(last, totalCount);
      if (overSlots != null) {
        workspace.reserve(stepping, given, accumulation.combiner.types(), totalCount * slots);
        clear(stepping, totalCount * slots);
        for (int i = 0; i < together * fields; i++) {
          int ring = given + i % fields;
          merging.set(i, stepping.array(ring), stepping.start(ring) + i / fields * apart);
        }
      }
      for (int i = 0; i < parts.size(); i++) {
        stepping.advance(parts.get(i).offsets, 1);
        parts.get(i).sweep.run(stepping);
        stepping.advance(parts.get(i).offsets, -1);
      }
      if (overSlots != null) {
        overSlots.run(merging);
      }
      if (finisher != null) {
        finisher.run(last, firstTotal, operands);
      }
      return accumulation.absorbing >= 0
          && holdsAbsorbing((boolean[]) last.array(firstTotal), last.start(firstTotal));
    } finally {
      stepping.forgetMemory();
      merging.forgetMemory();
    }
  }

  void describe(Description description) {
    parts.getFirst().sweep.describe(stepping, description);
    if (overSlots != null) {
      overSlots.describe(merging, description);
    }
  }

  private void addPart(
      Lines rings,
      List<Axis> axes,
      Axis turn,
      Axis block,
      long firstBlock,
      long firstTurn,
      Tier tier) {
    if (Axis.size(axes) * turn.extent() > 0) {
      long[] offsets = new long[given + fields];
      for (int i = 0; i < offsets.length; i++) {
        offsets[i] = firstBlock * block.step(i) + firstTurn * turn.step(i);
      }
      parts.add(
          new Part(
              Sweep.fold(accumulation.step(), rings.keptAround(axes), turn, stepping, tier),
              offsets));
    }
  }

  private Loop overSlots(Lines lines, long blocks, long[] ringSteps, long[] totalSteps, Tier tier) {
    int last = lines.kept().size();
    int inputs = together * fields;
    Lines both = lines.with(0, inputs, ringSteps, 0).with(inputs, fields, totalSteps, 0);
    Axis slot = Axis.single(0).withOperands(0, inputs, ringSteps[last]);
    Axis block = slot.inStrides(blocks, slots).withOperands(inputs, fields, totalSteps[last]);
    Accumulation stored = accumulation.ofStoredTerms();
    return Sweep.fold(
        together == 1 ? stored.step() : stored.ringStep(),
        both.keptAround(List.of(block)),
        slot.withExtent(slots / together).withOperands(inputs, fields, 0),
        merging,
        tier);
  }

  /** Sets the last operands to the identity. */
  private void clear(LoopOperands totals, int count) {
    for (int field = 0, i = totals.count() - fields; field < fields; field++, i++) {
      JavaArrays.fill(
          totals.array(i), totals.start(i), count, accumulation.combiner.identity().get(field));
    }
  }

  private boolean holdsAbsorbing(boolean[] totals, int first) {
    boolean found = false;
    for (int i = first; i < first + totalCount; i++) {
      found |= totals[i] == (accumulation.absorbing == 1);
    }
    return found;
  }
}
