package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.memory.LoopOperands;

/**
 * Work that is scheduled for some strides. It can run many times, on any memory of the same kinds,
 * but for one caller at a time. It keeps no memory alive between runs.
 */
public interface Loop {
  /** Leaves the operands as they are. */
  void run(LoopOperands operands);

  /** Tells how it would run on these operands. */
  void describe(LoopOperands operands, Description description);
}
