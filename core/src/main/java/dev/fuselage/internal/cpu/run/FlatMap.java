package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.emit.Frame;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Pipeline;
import dev.fuselage.internal.loop.Stepping;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarType;

/**
 * The commonest small map: one call, on Java arrays that are each dense or one value, where they
 * lie.
 */
public final class FlatMap {
  private static final Stepping FIXED = new Stepping(0, 0, false);

  private FlatMap() {}

  /** Stores a function's results and tells so, unless that takes a schedule. */
  public static boolean tryToRun(LoopBody body, int size, LoopOperands operands, Tier tier) {
    if ((long) size * body.work >= Tuning.SHARED_WORK || body.function.usesTables()) {
      return false;
    }
    if (body.isIdentity) {
      return body.inputCount == 1 && tryToCopy(body.types[0], size, operands);
    }
    Stepping[] steppings = new Stepping[operands.count()];
    for (int i = 0; i < steppings.length; i++) {
      Layout layout = operands.layout(i);
      if (size == 1 || (layout.evenStep() == body.types[i].byteSize() && layout.size() == size)) {
        steppings[i] = Stepping.CONTIGUOUS;
      } else if (layout.evenStep() == 0 && i < body.inputCount) {
        steppings[i] = FIXED;
      } else {
        return false;
      }
    }
    Pipeline pipeline = body.pipeline(steppings, 1);
    if (!pipeline.temporaries().isEmpty()) {
      return false;
    }
    pipeline.run(Frame.over(operands.arrays(), operands.starts()), tier, 1, size);
    return true;
  }

  private static boolean tryToCopy(ScalarType type, int size, LoopOperands operands) {
    long from = operands.layout(0).evenStep();
    long to = operands.layout(1).evenStep();
    boolean isOneRun =
        from != Layout.UNEVEN
            && to != Layout.UNEVEN
            && (from == 0 || operands.layout(0).size() == size);
    if (isOneRun) {
      int shift = type.sizeShift();
      JavaArrays.copy(
          operands.array(0),
          operands.start(0),
          (int) (from >> shift),
          operands.array(1),
          operands.start(1),
          (int) (to >> shift),
          size);
    }
    return isOneRun;
  }
}
