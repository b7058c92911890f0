package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.LoopOperands;
import java.util.List;

/** A map that returns its arguments: a copy of each field, on one thread. */
final class FieldCopies implements Loop {
  private final long[] extents;
  private final BoxCopy[] copies;

  FieldCopies(LoopBody body, List<Axis> given, LoopOperands operands, Tier tier) {
    List<Axis> axes = Axis.merged(given);
    int fields = body.inputCount;
    this.extents = new long[Math.max(axes.size(), 1)];
    this.copies = new BoxCopy[fields];
    extents[0] = 1;
    boolean isLarge = Axis.size(axes) >= Tuning.SPECIALISED;
    for (int field = 0; field < fields; field++) {
      long[] fromSteps = new long[extents.length];
      long[] toSteps = new long[extents.length];
      for (int axis = 0; axis < axes.size(); axis++) {
        extents[axis] = axes.get(axis).extent();
        fromSteps[axis] = axes.get(axis).step(field);
        toSteps[axis] = axes.get(axis).step(fields + field);
      }
      boolean areArrays =
          !(operands.array(field) instanceof Buffer
              || operands.array(fields + field) instanceof Buffer);
      copies[field] =
          new BoxCopy(
              body.types[field], extents, fromSteps, toSteps, false, isLarge && areArrays, tier);
    }
  }

  @Override
  public void run(LoopOperands operands) {
    long[] starts = operands.starts();
    for (int in = 0, out = copies.length; in < copies.length; in++, out++) {
      copies[in].run(extents, operands.array(in), starts[in], operands.array(out), starts[out]);
    }
  }

  @Override
  public void describe(LoopOperands operands, Description description) {
    description.add("a copy");
  }
}
