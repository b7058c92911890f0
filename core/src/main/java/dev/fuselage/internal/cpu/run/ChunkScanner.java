package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.LoopOperands;
import org.jspecify.annotations.Nullable;

/** Takes a chunk of each of a slab's lines into their totals, strictly in order. */
final class ChunkScanner {
  private final @Nullable StoredTerms terms;
  private final LoopBody step;
  private final Lines lines;
  private final Tier tier;
  private final Loop first;
  private @Nullable Loop afterFirst;
  private @Nullable Loop all;

  /**
   * The operands are the producer's, then unless {@code lastOnly} a place for each running total,
   * and then the totals.
   */
  ChunkScanner(
      Accumulation given, boolean lastOnly, Lines chunk, LoopOperands operands, Tier tier) {
    boolean fuses = given.fuses();
    Accumulation accumulation = fuses ? given : given.ofStoredTerms();
    this.terms =
        fuses
            ? null
            : new StoredTerms(
                given.producer, given.fields, chunk, operands, new CpuContext(1, tier));
    this.step = lastOnly ? accumulation.step() : accumulation.scanStep();
    this.lines = fuses ? chunk : chunk.inScratch(given.fields, chunk.length(), given.given);
    this.tier = tier;
    this.first =
        Sweep.map(
            lastOnly ? accumulation.producer : accumulation.firstScanStep(),
            lines.kept(),
            fuses ? operands : operands.withLeadingRoom(given.fields, given.given),
            false,
            tier);
  }

  /**
   * With {@code startsLines} the totals begin as the first terms, since there may be no identity.
   */
  void run(LoopOperands operands, boolean startsLines, Workspace workspace) {
    LoopOperands own = terms == null ? operands : terms.produce(operands, 0, workspace);
    if (!startsLines) {
      all = all != null ? all : sweep(lines.length(), own);
      all.run(own);
      return;
    }
    first.run(own);
    if (lines.length() > 1) {
      afterFirst = afterFirst != null ? afterFirst : sweep(lines.length() - 1, own);
      own.advance(lines.terms().steps(), 1);
      afterFirst.run(own);
      own.advance(lines.terms().steps(), -1);
    }
  }

  void describe(LoopOperands operands, Description description) {
    LoopOperands own = terms == null ? operands : new LoopOperands(step.operandCount());
    if (terms != null) {
      terms.describe(operands, description);
    }
    sweep(lines.length(), own).describe(own, description);
  }

  private Loop sweep(long count, LoopOperands operands) {
    return Sweep.fold(step, lines.kept(), lines.terms().withExtent(count), operands, tier);
  }
}
