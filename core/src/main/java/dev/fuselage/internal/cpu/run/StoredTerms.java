package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores a slab's terms in scratch, for a producer that is too heavy to run inside the loop over
 * them, or for terms that lie on several axes. They then have one axis, and one stride.
 */
final class StoredTerms {
  private final LoopBody producer;
  private final Lines lines;
  private final long count;
  private final int given;
  private final int fields;
  private final long[] steps;
  private final CpuContext context;

  /** The loop for a slab that holds whole lines, or terms on one axis. */
  private final @Nullable Loop whole;

  /**
   * The terms are the producer's last {@code fields} results. All the context's threads share them.
   */
  StoredTerms(
      LoopBody producer, int fields, Lines lines, LoopOperands operands, CpuContext context) {
    this.producer = producer;
    this.lines = lines;
    this.count = lines.length();
    this.fields = fields;
    this.given = producer.operandCount() - fields;
    this.steps = lines.denseSteps(count);
    this.context = context;
    this.whole =
        count == Axis.size(lines.along())
            ? loopOver(lines.along(), operands.withRoom(given, fields))
            : null;
  }

  /**
   * Stores the terms from {@code first} of each line, and gives the operands for {@link
   * Lines#inScratch}.
   */
  LoopOperands produce(LoopOperands operands, long first, Workspace workspace) {
    LoopOperands all = operands.withRoom(given, fields);
    List<ScalarType> results = producer.function.resultTypes();
    workspace.reserve(
        all,
        given,
        results.subList(results.size() - fields, results.size()),
        (int) (lines.count() * count));
    LoopOperands stored = operands.withLeadingRoom(fields, given);
    stored.setMemory(0, all, given, fields);
    if (whole != null) {
      whole.run(all);
      return stored;
    }
    for (long done = 0; done < count; ) {
      done += produceBox(all, first + done, count - done, done);
    }
    return stored;
  }

  void describe(LoopOperands operands, Description description) {
    LoopOperands all = operands.withRoom(given, fields);
    (whole != null ? whole : loopOver(boxAt(0, count), all)).describe(all, description);
  }

  /** Stores the longest box that starts at a term, and gives its length. */
  private long produceBox(LoopOperands all, long term, long most, long place) {
    LoopOperands moved = all.withRoom(all.count(), 0);
    long rest = term;
    for (Axis axis : lines.along().reversed()) {
      moved.advance(Arrays.copyOf(axis.steps(), given), rest % axis.extent());
      rest /= axis.extent();
    }
    for (int field = given; field < all.count(); field++) {
      moved.starts()[field] += place * steps[steps.length - 1];
    }
    List<Axis> box = boxAt(term, most);
    loopOver(box, moved).run(moved);
    return Axis.size(box);
  }

  private List<Axis> boxAt(long term, long most) {
    List<Axis> box = new ArrayList<>();
    long inner = 1;
    for (Axis axis : lines.along().reversed()) {
      long extent = Math.min(axis.extent() - term / inner % axis.extent(), most / inner);
      box.addFirst(axis.withExtent(extent));
      inner *= axis.extent();
      if (extent < axis.extent()) {
        break;
      }
    }
    return box;
  }

  private Loop loopOver(List<Axis> box, LoopOperands all) {
    List<Axis> terms = new ArrayList<>();
    long step = steps[steps.length - 1];
    for (Axis axis : box.reversed()) {
      terms.addFirst(axis.withOperands(given, fields, step));
      step *= axis.extent();
    }
    List<Axis> axes = lines.with(given, fields, steps, 0).keptAround(terms);
    return context.threads() > 1
        ? new Scheduler(context).map(producer, axes, all)
        : Sweep.map(producer, axes, all, false, context.tier());
  }
}
