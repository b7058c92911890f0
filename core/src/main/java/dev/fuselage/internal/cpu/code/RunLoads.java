package dev.fuselage.internal.cpu.code;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for a stage that only loads from tables. In a stencil, neighbouring lanes load
 * neighbouring elements, though only the offsets can show it; such runs are copied whole.
 */
final class RunLoads {
  /** Runs must be this long on average to be worth finding. */
  private static final int SHORTEST_RUN = 32;

  private static final int LONGEST_TILE = 1 << 14;
  private static final boolean[] NONE = new boolean[LONGEST_TILE];
  private static final boolean[] ALL = new boolean[LONGEST_TILE];

  static {
    Arrays.fill(ALL, true);
  }

  /** The stage's registers for one load; the guard's is -1 if it always holds. */
  private record Load(int table, int guard, int offsets, int result) {}

  private final List<Load> loads;
  private final int inputCount;

  private RunLoads(List<Load> loads, int inputCount) {
    this.loads = loads;
    this.inputCount = inputCount;
  }

  /** The short cut, or null if the stage does anything else. */
  static @Nullable RunLoads of(Signature signature) {
    ScalarFunction function = signature.function();
    List<Load> loads = new ArrayList<>();
    for (int result : function.results()) {
      Instruction instruction = function.instruction(result);
      if (!(instruction.operation() instanceof Operation.Load(int table))) {
        return null;
      }
      int guard = streamOf(signature, instruction.input(0));
      int offsets = streamOf(signature, instruction.input(1));
      boolean always =
          function.instruction(instruction.input(0)).operation()
                  instanceof Operation.Constant(long bits)
              && bits != 0;
      if (offsets < 0 || (guard < 0 && !always)) {
        return null;
      }
      loads.add(new Load(table, guard, offsets, signature.modes().size() + loads.size()));
    }
    return loads.isEmpty() || function.hasEffect() || signature.stateCount() > 0
        ? null
        : new RunLoads(loads, signature.modes().size());
  }

  /**
   * Does the stage's work and tells so, unless the runs are too short. The inputs stay as they are.
   */
  boolean tryToRun(Frame frame, int[] registers, int firstLane, int count) {
    if (count < SHORTEST_RUN || count > LONGEST_TILE || overwritesAnInput(frame, registers)) {
      return false;
    }
    for (Load load : loads) {
      if (!copyRuns(load, frame, registers, firstLane, count)) {
        return false;
      }
    }
    return true;
  }

  private static boolean copyRuns(
      Load load, Frame frame, int[] registers, int firstLane, int count) {
    boolean[] guards = load.guard < 0 ? ALL : (boolean[]) frame.arrays[registers[load.guard]];
    int firstGuard = load.guard < 0 ? 0 : frame.offsets[registers[load.guard]] + firstLane;
    long[] offsets = (long[]) frame.arrays[registers[load.offsets]];
    int firstOffset = frame.offsets[registers[load.offsets]] + firstLane;
    int result = registers[load.result];
    int lane = lengthOfSame(guards, firstGuard, count, NONE);
    for (int runsLeft = 2 + count / SHORTEST_RUN; lane < count; runsLeft--) {
      int from = firstOffset + lane;
      int guarded = lengthOfSame(guards, firstGuard + lane, count - lane, ALL);
      long step = guarded > 1 ? offsets[from + 1] - offsets[from] : 0;
      int length = lengthOfRun(offsets, from, guarded, step);
      if (runsLeft == 0
          || (lane == 0
              && length == 2
              && guarded > 3
              && offsets[from + 3] - offsets[from + 2] != step)) {
        return false;
      }
      frame.tables[load.table].copy(
          offsets[from],
          step,
          frame.arrays[result],
          frame.offsets[result] + firstLane + lane,
          length);
      lane += length;
      lane += lengthOfSame(guards, firstGuard + lane, count - lane, NONE);
    }
    return true;
  }

  private static int lengthOfSame(boolean[] flags, int from, int most, boolean[] pattern) {
    int mismatch = Arrays.mismatch(flags, from, from + most, pattern, 0, most);
    return mismatch < 0 ? most : mismatch;
  }

  private static int lengthOfRun(long[] offsets, int from, int most, long step) {
    if (offsets[from + most - 1] - offsets[from] == step * (most - 1)) {
      long differences = 0; // gathered with no branch, so that the JIT vectorises the loop
      for (int i = from + 1; i < from + most; i++) {
        differences |= (offsets[i] - offsets[i - 1]) ^ step;
      }
      if (differences == 0) {
        return most;
      }
    }
    int length = 1;
    while (length < most && offsets[from + length] - offsets[from + length - 1] == step) {
      length++;
    }
    return length;
  }

  private boolean overwritesAnInput(Frame frame, int[] registers) {
    for (Load load : loads) {
      for (int input = 0; input < inputCount; input++) {
        if (frame.arrays[registers[input]] == frame.arrays[registers[load.result]]) {
          return true;
        }
      }
    }
    return false;
  }

  /** The register of a value that is a streamed parameter, or -1. */
  private static int streamOf(Signature signature, int position) {
    return signature.function().instruction(position).operation()
                instanceof Operation.Parameter(int index)
            && signature.modes().get(index) == Mode.STREAM
        ? index
        : -1;
  }
}
