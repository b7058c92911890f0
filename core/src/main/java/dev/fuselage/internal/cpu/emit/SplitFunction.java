package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.cpu.threads.Interrupts;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * A function of any size, as pieces that each fit a method which the JIT compiles. They hand values
 * on through an array. A loop or an invocation that is too large for a piece is driven from here.
 */
final class SplitFunction {
  /** As {@link #sizeOf} counts. */
  private static final int PIECE_SIZE = 300;

  private final ScalarFunction function;
  private final List<Piece> pieces = new ArrayList<>();
  private final int[] parameterPositions;
  private final long[] constants;

  /** For the position of each loop or invocation, those of its results. */
  private final Map<Integer, List<Integer>> resultsOf = new HashMap<>();

  SplitFunction(ScalarFunction function) {
    this.function = function;
    // An unused parameter goes to a spare place at the end.
    this.constants = new long[function.instructions().size() + 1];
    this.parameterPositions = new int[function.parameters().size()];
    Arrays.fill(parameterPositions, constants.length - 1);
    List<Integer> work = new ArrayList<>();
    for (int i = 0; i < function.instructions().size(); i++) {
      Instruction instruction = function.instruction(i);
      switch (instruction.operation()) {
        case Operation.Parameter(int index) -> parameterPositions[index] = i;
        case Operation.Constant(long bits) -> constants[i] = bits;
        case Operation.LoopResult _ ->
            resultsOf.computeIfAbsent(instruction.input(0), _ -> new ArrayList<>()).add(i);
        default -> work.add(i);
      }
    }
    cut(work);
  }

  /** The values that a function's code mentions, each of which takes a few bytes of it. */
  static long sizeOf(ScalarFunction function) {
    long size = 0;
    for (Instruction instruction : function.instructions()) {
      size += sizeOf(instruction);
    }
    return size;
  }

  private static long sizeOf(Instruction instruction) {
    return instruction.inputs().size()
        + switch (instruction.operation()) {
          case Operation.Parameter _, Operation.Constant _ -> 0;
          case Operation.Loop(ScalarFunction body) -> sizeOf(body) + 4L * body.results().size();
          case Operation.Invoke invocation -> 2L * invocation.results().size();
          default -> 1;
        };
  }

  /** The memory in which {@link #apply} works, for any number of calls. */
  long[] newValues() {
    return constants.clone();
  }

  /** Writes the bits of the results, which may replace the first arguments. */
  void apply(Frame frame, long[] arguments, long[] values, long[] results) {
    for (int i = 0; i < parameterPositions.length; i++) {
      values[parameterPositions[i]] = arguments[i];
    }
    for (Piece piece : pieces) {
      piece.run(frame, values);
    }
    for (int i = 0; i < function.results().size(); i++) {
      results[i] = values[function.results().get(i)];
    }
  }

  private void cut(List<Integer> work) {
    List<Integer> run = new ArrayList<>();
    long runSize = 0;
    for (int position : work) {
      long size = sizeOf(function.instruction(position));
      if (runSize + size > PIECE_SIZE) {
        compile(run);
        runSize = 0;
      }
      if (size > PIECE_SIZE) {
        pieces.add(new Driven(position));
      } else {
        run.add(position);
        run.addAll(resultsOf.getOrDefault(position, List.of()));
        runSize += size;
      }
    }
    compile(run);
  }

  private void compile(List<Integer> run) {
    if (!run.isEmpty()) {
      pieces.add(GeneratedClass.compilePiece(function, run));
      run.clear();
    }
  }

  /** A loop or an invocation. */
  private final class Driven extends Piece {
    private final List<Integer> inputs;
    private final List<Integer> results;

    /** From the guard and the other inputs to the results. */
    private final BiFunction<Frame, long[], long[]> work;

    Driven(int position) {
      this.inputs = function.instruction(position).inputs();
      this.results = resultsOf.getOrDefault(position, List.of());
      Operation operation = function.instruction(position).operation();
      this.work =
          operation instanceof Operation.Loop(ScalarFunction body)
              ? new SplitFunction(body)::repeat
              : (_, arguments) -> invoke((Operation.Invoke) operation, arguments);
    }

    @Override
    void run(Frame frame, long[] values) {
      long[] arguments = new long[inputs.size()];
      Arrays.setAll(arguments, i -> values[inputs.get(i)]);
      long[] outcome = work.apply(frame, arguments);
      for (int position : results) {
        values[position] =
            outcome[((Operation.LoopResult) function.instruction(position).operation()).index()];
      }
    }
  }

  /** Applies the body of a loop to its own results for as long as it asks, and gives the state. */
  private long[] repeat(Frame frame, long[] arguments) {
    long[] values = newValues();
    while (arguments[0] != 0) {
      Interrupts.check();
      apply(frame, arguments, values, arguments);
    }
    return Arrays.copyOfRange(arguments, 1, function.results().size());
  }

  private static long[] invoke(Operation.Invoke invocation, long[] arguments) {
    return arguments[0] == 0
        ? new long[invocation.results().size()]
        : invocation.code().apply(Arrays.copyOfRange(arguments, 1, arguments.length));
  }
}
