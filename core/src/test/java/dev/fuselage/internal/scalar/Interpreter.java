package dev.fuselage.internal.scalar;

import java.util.Arrays;
import java.util.List;

/** Runs a scalar function on canonical bits, an instruction at a time: the reference for tests. */
public final class Interpreter {
  private final Tables tables;

  /** The memory that a function's loads and stores reach. */
  public interface Tables {
    long load(int table, ScalarType type, long byteOffset);

    default void store(int table, ScalarType type, long byteOffset, long bits) {
      throw new AssertionError("a store to read-only table " + table);
    }
  }

  public Interpreter(Tables tables) {
    this.tables = tables;
  }

  /** Runs a function that has no tables. */
  public static long[] evaluate(ScalarFunction function, long... arguments) {
    Tables none =
        (table, type, offset) -> {
          throw new AssertionError("a load from table " + table);
        };
    return new Interpreter(none).run(function, arguments);
  }

  public long[] run(ScalarFunction function, long... arguments) {
    long[] values = new long[function.instructions().size()];
    long[][] loopStates = new long[values.length][];
    for (int i = 0; i < values.length; i++) {
      Instruction instruction = function.instruction(i);
      long[] in = pick(values, instruction.inputs());
      ScalarType type = instruction.type();
      values[i] =
          switch (instruction.operation()) {
            case Operation.Parameter(int index) -> arguments[index];
            case Operation.Constant(long bits) -> bits;
            case Primitive primitive ->
                Arithmetic.apply(
                    primitive,
                    function.instruction(instruction.inputs().getLast()).type(),
                    type,
                    in);
            case Operation.Call(Routine routine) -> run(routine.function(), in)[0];
            case Operation.LoopResult(int index) -> loopStates[instruction.input(0)][index + 1];
            case Operation.Loop(ScalarFunction body) -> {
              while (in[0] != 0) {
                long[] next = run(body, in);
                System.arraycopy(next, 0, in, 0, next.length);
              }
              loopStates[i] = in;
              yield 0;
            }
            case Operation.Guarded _ when in[0] == 0 -> 0;
            case Operation.RareCall(Routine routine) -> run(routine.function(), afterGuard(in))[0];
            case Operation.Invoke invoke -> throw new AssertionError("not compiled: " + invoke);
            case Operation.Fail(Failure failure) -> throw failure.toException(afterGuard(in));
            case Operation.Load(int table) -> tables.load(table, type, in[1]);
            case Operation.Store(int table) -> {
              tables.store(table, type, in[1], in[2]);
              yield 0;
            }
            case Operation.Atomic(int table, AtomicUpdate update) -> {
              long old = tables.load(table, type, in[1]);
              tables.store(table, type, in[1], update.apply(type, old, in[2], in[in.length - 1]));
              yield old;
            }
          };
    }
    return pick(values, function.results());
  }

  private static long[] afterGuard(long[] inputs) {
    return Arrays.copyOfRange(inputs, 1, inputs.length);
  }

  private static long[] pick(long[] values, List<Integer> positions) {
    long[] picked = new long[positions.size()];
    Arrays.setAll(picked, i -> values[positions.get(i)]);
    return picked;
  }
}
