package dev.fuselage.internal.cpu.code;

import dev.fuselage.internal.memory.JavaArrays;

/** Does what {@link LoopWriter}'s scalar loop would, for a stage that is too large for a method. */
final class LaneByLane extends Code {
  private final Signature signature;
  private final SplitFunction function;
  private final Mode[] modes;
  private final int outputCount;
  private final int ringMask;

  LaneByLane(Signature signature) {
    this.signature = signature;
    this.function = new SplitFunction(signature.function());
    this.modes = signature.modes().toArray(new Mode[0]);
    this.outputCount = signature.outputCount();
    this.ringMask = signature.stateCount() > 0 ? signature.ringLength() - 1 : 0;
  }

  @Override
  int run(Frame frame, int[] registers, int from, int to) {
    long[] arguments = new long[modes.length];
    long[] results = new long[signature.function().results().size()];
    long[] values = function.newValues();
    for (int row = 0; row < (signature.takesRows() ? frame.rows : 1); row++) {
      for (int lane = from; lane < to; lane++) {
        for (int i = 0; i < modes.length; i++) {
          Object array = frame.arrays[registers[i]];
          arguments[i] =
              JavaArrays.get(array, indexOf(frame, registers[i], modes[i], row, lane))
                  + (modes[i] == Mode.POSITION ? JavaArrays.get(array, lane) : 0);
        }
        function.apply(frame, arguments, values, results);
        for (int i = 0; i < results.length; i++) {
          int own = modes.length + (i < outputCount ? i : i - results.length);
          Mode mode = i < outputCount ? Mode.STREAM : modes[own];
          int index = indexOf(frame, registers[own], mode, row, lane);
          JavaArrays.set(frame.arrays[registers[own]], index, results[i]);
        }
      }
    }
    return to;
  }

  private int indexOf(Frame frame, int register, Mode mode, int row, int lane) {
    int start = frame.offsets[register] + (row == 0 ? 0 : row * frame.rowSteps[register]);
    return switch (mode) {
      case STREAM, ACCUMULATED -> start + lane;
      case RING, SHORT_RING, FIXED_RING -> start + (lane & ringMask);
      case UNIFORM, POSITION, CARRIED -> start;
    };
  }
}
