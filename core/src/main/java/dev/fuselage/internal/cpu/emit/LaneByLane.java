package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.Stepping;
import dev.fuselage.internal.memory.JavaArrays;

/**
 * Does what {@link NestWriter}'s scalar code would, for a function that is too large for a method.
 */
final class LaneByLane extends Code {
  private final LoopNest nest;
  private final SplitFunction function;

  LaneByLane(LoopNest nest) {
    this.nest = nest;
    this.function = new SplitFunction(nest.function());
  }

  @Override
  public int run(Frame frame, int[] registers, int firstRow, int endRow, int from, int to) {
    long[] arguments = new long[nest.function().parameters().size()];
    long[] results = new long[nest.function().results().size()];
    long[] values = function.newValues();
    int terms = nest.terms() == Stepping.ANY ? frame.terms : nest.terms();
    for (int row = firstRow; row < endRow; row++) {
      for (int lane = from; lane < to; lane++) {
        for (int term = 0; term < terms; term++) {
          for (int i = 0; i < arguments.length; i++) {
            int operand = nest.operandOfParameter(i);
            long index = indexOf(frame, registers[operand], operand, row, lane, term);
            arguments[i] =
                nest.operands().get(operand).isPosition()
                    ? index
                    : JavaArrays.get(frame.arrays[registers[operand]], (int) index);
          }
          function.apply(frame, arguments, values, results);
          for (int i = 0; i < results.length; i++) {
            int operand = nest.operandOfResult(i);
            long index = indexOf(frame, registers[operand], operand, row, lane, term);
            JavaArrays.set(frame.arrays[registers[operand]], (int) index, results[i]);
          }
        }
      }
    }
    return to;
  }

  private long indexOf(Frame frame, int register, int operand, int row, int lane, int term) {
    Stepping stepping = nest.operands().get(operand);
    int first = Frame.STEPS * register;
    return frame.offsets[register]
        + row * frame.steps[first + Frame.ROW]
        + lane
            * (stepping.perLane() == Stepping.ANY
                ? frame.steps[first + Frame.LANE]
                : stepping.perLane())
        + term
            * (stepping.perTerm() == Stepping.ANY
                ? frame.steps[first + Frame.TERM]
                : stepping.perTerm());
  }
}
