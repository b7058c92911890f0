package dev.fuselage.internal.loop.peel;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The part of a function that works out tests and table offsets from its integer arguments. It is
 * all that {@link IndexFacts} looks at.
 */
public final class IndexArithmetic {
  final ScalarFunction function;
  final Step[] steps;

  /** The positions of the tests. */
  final int[] tests;

  private final BitSet parameters = new BitSet();

  /** An instruction, with the positions of its first and last inputs; -1 if it has none. */
  record Step(int position, Operation operation, ScalarType type, int first, int last) {}

  public IndexArithmetic(ScalarFunction function) {
    this.function = function;
    BitSet members = wanted(derivable());
    this.steps = members.stream().mapToObj(this::stepAt).toArray(Step[]::new);
    this.tests = members.stream().filter(this::isTest).toArray();
    for (Step step : steps) {
      if (step.operation instanceof Operation.Parameter(int index)) {
        parameters.set(index);
      }
    }
  }

  public ScalarFunction function() {
    return function;
  }

  /** The number of its instructions. */
  public int length() {
    return steps.length;
  }

  /** The numbers of the parameters that it uses, in order. */
  public IntStream parameters() {
    return parameters.stream();
  }

  /** The instructions whose values may follow from those of the arguments. */
  private BitSet derivable() {
    BitSet derivable = new BitSet();
    for (int i = 0; i < function.instructions().size(); i++) {
      Instruction instruction = function.instruction(i);
      boolean follows =
          switch (instruction.operation()) {
            case Primitive.SELECT -> derivable.get(instruction.input(0));
            case Primitive.AND, Primitive.OR -> anyOrAll(instruction, isTest(i), derivable);
            case Primitive _ -> anyOrAll(instruction, false, derivable);
            default -> instruction.isLeaf();
          };
      derivable.set(i, follows && !instruction.type().isFloat());
    }
    return derivable;
  }

  private static boolean anyOrAll(Instruction instruction, boolean any, BitSet positions) {
    return any
        ? instruction.inputs().stream().anyMatch(positions::get)
        : instruction.inputs().stream().allMatch(positions::get);
  }

  /** Those of them that are tests or offsets, and what these are made from. */
  private BitSet wanted(BitSet derivable) {
    BitSet wanted = new BitSet();
    for (int i = function.instructions().size() - 1; i >= 0; i--) {
      Instruction instruction = function.instruction(i);
      if (instruction.operation() instanceof Operation.TableAccess) {
        wanted.set(instruction.input(1));
      }
      wanted.set(i, derivable.get(i) && (wanted.get(i) || isTest(i)));
      if (wanted.get(i)) {
        instruction.inputs().forEach(wanted::set);
      }
    }
    return wanted;
  }

  private boolean isTest(int position) {
    return function.instruction(position).type() == ScalarType.BOOL;
  }

  private Step stepAt(int position) {
    Instruction instruction = function.instruction(position);
    return new Step(
        position,
        instruction.operation(),
        instruction.type(),
        instruction.isLeaf() ? -1 : instruction.input(0),
        instruction.isLeaf() ? -1 : instruction.inputs().getLast());
  }
}
