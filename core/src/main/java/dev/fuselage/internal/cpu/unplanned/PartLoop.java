package dev.fuselage.internal.cpu.unplanned;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.run.Loop;
import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.loop.peel.Affine;
import dev.fuselage.internal.loop.peel.Box;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One part of a loop, which any number of threads may run at once. */
final class PartLoop {
  private final Specialisation specialisation;
  private final Scheduler scheduler;
  private final List<Axis> axes = new ArrayList<>();

  /** For each operand, its first index or its place from its table's origin; and that table. */
  private final long[] starts;

  private final int[] tables;
  private final AtomicReference<@Nullable Ready> idle = new AtomicReference<>();

  /** One caller's loop, and the arrays of its scalars. */
  private final class Ready {
    final LoopOperands operands = new LoopOperands(starts.length);
    final Object[] scalars = new Object[starts.length];
    @Nullable Loop loop;
  }

  PartLoop(Part part, Specialisation specialisation, Scheduler scheduler) {
    this.specialisation = specialisation;
    this.scheduler = scheduler;
    this.starts = new long[specialisation.sources.size()];
    this.tables = new int[starts.length];
    Box box = part.box;
    for (int axis = 0; axis < box.rank(); axis++) {
      axes.add(new Axis(box.extent(axis), new long[starts.length]));
    }
    for (int i = 0; i < starts.length; i++) {
      Specialisation.Source source = specialisation.sources.get(i);
      if (source.kind() == Specialisation.Kind.SCALAR) {
        continue;
      }
      boolean isIndex = source.kind() == Specialisation.Kind.INDEX;
      Affine value =
          isIndex ? Affine.index(source.number(), box.rank()) : part.offset(source.number());
      int shift = isIndex ? 0 : part.instruction(source.number()).type().sizeShift();
      tables[i] = isIndex ? 0 : part.table(source.number());
      starts[i] = value.first(box) >> shift;
      for (int axis = 0; axis < box.rank(); axis++) {
        axes.get(axis).steps()[i] = value.slope(axis) >> shift;
      }
    }
  }

  void run(long[] scalars, List<Region> regions) {
    Ready ready = idle.getAndSet(null) instanceof Ready kept ? kept : new Ready();
    LoopOperands operands = ready.operands;
    for (int i = 0; i < starts.length; i++) {
      Specialisation.Source source = specialisation.sources.get(i);
      switch (source.kind()) {
        case INDEX -> operands.set(i, LoopOperands.POSITIONS, starts[i]);
        case SCALAR -> {
          if (ready.loop == null) {
            ready.scalars[i] = JavaArrays.allocate(specialisation.body.types[i], 1);
          }
          JavaArrays.set(ready.scalars[i], 0, scalars[source.number()]);
          operands.set(i, ready.scalars[i], 0);
        }
        case ELEMENT, PLACE -> {
          Region table = regions.get(tables[i]);
          operands.set(
              i,
              source.kind() == Specialisation.Kind.PLACE
                  ? LoopOperands.POSITIONS
                  : requireNonNull(table.buffer().array()),
              (table.layout().offset() >> table.type().sizeShift()) + starts[i]);
        }
      }
    }
    if (specialisation.body.function.usesTables()) {
      operands.setTables(regions);
    }
    Loop loop =
        ready.loop != null ? ready.loop : scheduler.map(specialisation.body, axes, operands);
    ready.loop = loop;
    loop.run(operands);
    operands.forgetMemory();
    idle.lazySet(ready);
  }
}
