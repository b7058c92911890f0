package dev.fuselage.script.internal.compile;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * A loop as typed blocks, of which the first is entered.
 *
 * @param notes why some steps are left to the interpreter
 */
record Routine(List<Block> blocks, Ports ports, Set<String> notes) {
  /** One version of the instructions from {@code start} to the next jump or mark. */
  static final class Block {
    final int start;
    final List<Action> actions = new ArrayList<>();

    Block(int start) {
      this.start = start;
    }
  }

  /** A typed instruction. */
  sealed interface Action {}

  /** An instruction that has no operands, and so is the same for all types. */
  record Control(Instruction instruction) implements Action {}

  /**
   * Sets a register.
   *
   * @param output the number of the output that this is, or -1
   */
  record Assign(Value.Local target, Value value, int output) implements Action {}

  /** Adds to the passes. */
  record Count(Value passes) implements Action {}

  /** Makes a call that writes to a line, and returns it. */
  record Write(Value call) implements Action {}

  /** Writes to an array with no axes left. */
  record Store(Value place, Value value) implements Action {}

  /** Jumps if a bool is {@code when}. */
  record Branch(Value condition, boolean when, Block to) implements Action {}

  /** Always jumps. */
  record Goto(Block to) implements Action {}

  /**
   * What passes between a routine and the interpreter, in cells of one {@code long[]}.
   *
   * <p>The types of variables that the loop will not read again play no part in its versions. So a
   * kept register has a <em>tag</em> at run time, which says which of its outputs was set last.
   *
   * @param written the input arrays that it may write to
   * @param outputs each kept register, with each type that it is given
   */
  record Ports(
      List<Input> inputs,
      List<Type> inputTypes,
      int arrayCount,
      BitSet written,
      List<Value.Local> outputs,
      int registerCount) {
    /** The cell of the passes, apart from those of an outermost {@code for}. */
    static final int PASSES = 0;

    /** The tag of a register that has not been set. */
    static final int UNTOUCHED = 0;

    static int tagOf(int output) {
      return output + 1;
    }

    int inputCell(int input) {
      return 1 + input;
    }

    int outputCell(int output) {
      return inputCell(inputs.size()) + output;
    }

    int tagCell(int register) {
      return outputCell(outputs.size()) + register;
    }

    int cellCount() {
      return tagCell(registerCount);
    }

    /** The output of a register that a finished run set last, or -1. */
    int lastOutput(int register, long[] cells) {
      return (int) cells[tagCell(register)] - 1;
    }
  }
}
