package dev.fuselage.internal.scalar;

import java.util.List;
import java.util.function.UnaryOperator;

/** What an {@link Instruction} does with its inputs. */
public sealed interface Operation
    permits Primitive,
        Operation.Parameter,
        Operation.Constant,
        Operation.Call,
        Operation.LoopResult,
        Operation.Guarded {

  /** The function's argument at {@code index}. */
  record Parameter(int index) implements Operation {}

  /** A literal, in canonical bits. */
  record Constant(long bits) implements Operation {}

  /** The result of a routine. */
  record Call(Routine routine) implements Operation {}

  /** Result {@code index} of the loop or the invocation that is its input. */
  record LoopResult(int index) implements Operation {}

  /** An operation that runs only if its first input is true. Otherwise its value is arbitrary. */
  sealed interface Guarded extends Operation {}

  /** A call that few elements need, so that vector code may leave it to scalar code. */
  record RareCall(Routine routine) implements Guarded {}

  /**
   * Runs {@code body} for as long as it asks. Inputs and the body's parameters are the guard, the
   * state, then loop invariants. The body returns whether to go on, then the next state. A loop
   * whose guard is false leaves its state as it was.
   */
  record Loop(ScalarFunction body) implements Guarded {
    public int stateCount() {
      return body.results().size() - 1;
    }
  }

  /** Calls Java code that could not be compiled, on the bits of its inputs. Only the CPU can. */
  record Invoke(UnaryOperator<long[]> code, List<ScalarType> results) implements Guarded {}

  /** Fails the evaluation. The inputs after the guard are I64 details for the message. */
  record Fail(Failure failure) implements Guarded {}

  /** An access to a table: inputs are the guard, an I64 byte offset, then any values. */
  sealed interface TableAccess extends Guarded {
    int table();

    /** The same access to another table. */
    default TableAccess on(int other) {
      return switch (this) {
        case Load _ -> new Load(other);
        case Store _ -> new Store(other);
        case Atomic atomic -> new Atomic(other, atomic.update());
      };
    }
  }

  /**
   * Reads an element, at an offset as {@link FunctionBuilder#load} takes it. In vector code, a
   * third input is the step from each lane's offset to the next.
   */
  record Load(int table) implements TableAccess {}

  /** Writes an element. */
  record Store(int table) implements TableAccess {}

  /** Updates a 32- or 64-bit element atomically, and gives its old value. */
  record Atomic(int table, AtomicUpdate update) implements TableAccess {}
}
