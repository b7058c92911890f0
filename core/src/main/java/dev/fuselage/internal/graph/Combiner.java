package dev.fuselage.internal.graph;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Marker;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import java.util.Set;

/**
 * An operator on tuples, for reductions, scans and scatters.
 *
 * @param function takes the earlier tuple and then the later one, and returns their combination
 * @param identity the bits of a tuple that changes nothing. Only an operator that also commutes may
 *     have one, and its operands are then taken in any order. With none, they keep their order and
 *     the operator sees only values from the input.
 * @param associative whether operands may be regrouped; if not, they are folded from the left
 */
public record Combiner(ScalarFunction function, List<Long> identity, boolean associative) {
  /** What the operator does with one field of the two tuples. */
  public enum Kind {
    SUM,
    PRODUCT,
    /** The greater or the lesser, whether it passes NaN on or skips it. */
    EXTREME,
    /** Anything else, such as what depends on other fields. */
    OTHER
  }

  public Combiner(ScalarFunction function, List<Long> identity) {
    this(function, identity, true);
  }

  public static Combiner ordered(ScalarFunction function) {
    return new Combiner(function, List.of(), true);
  }

  public static Combiner leftToRight(ScalarFunction function) {
    return new Combiner(function, List.of(), false);
  }

  public boolean commutes() {
    return !identity.isEmpty();
  }

  public List<ScalarType> types() {
    return function.resultTypes();
  }

  /** It is read from the function, so a lambda that adds is a sum like any other. */
  public Kind kindOf(int field) {
    return kindAt(function.asWritten().results().get(field), Set.of(field, types().size() + field));
  }

  private Kind kindAt(int position, Set<Integer> pair) {
    Instruction instruction = withoutRounding(position);
    boolean takesPair =
        instruction.inputs().size() == 2
            && arePair(instruction.input(0), instruction.input(1), pair);
    return switch (instruction.operation()) {
      case Primitive.ADD -> takesPair ? Kind.SUM : Kind.OTHER;
      case Primitive.MUL -> takesPair ? Kind.PRODUCT : Kind.OTHER;
      case Primitive.MIN, Primitive.MAX -> takesPair ? Kind.EXTREME : Kind.OTHER;
      case Primitive.SELECT ->
          skipsNaN(instruction, pair) && kindAt(instruction.input(2), pair) == Kind.EXTREME
              ? Kind.EXTREME
              : Kind.OTHER;
      // On its own, fmax has the derivative of one side at a tie.
      case Operation.Call(Routine routine) when routine.meaning() == Marker.FOLLOWING ->
          choosesFrom(instructionAt(instruction.input(1)), pair)
                  && kindAt(instruction.input(0), pair) == Kind.EXTREME
              ? Kind.EXTREME
              : Kind.OTHER;
      default -> Kind.OTHER;
    };
  }

  private boolean choosesFrom(Instruction select, Set<Integer> pair) {
    return select.operation() == Primitive.SELECT
        && arePair(select.input(1), select.input(2), pair);
  }

  private boolean arePair(int first, int second, Set<Integer> pair) {
    return pair.equals(Set.copyOf(List.of(parameterAt(first), parameterAt(second))));
  }

  /** Whether a select gives one of the pair where the other is NaN. */
  private boolean skipsNaN(Instruction select, Set<Integer> pair) {
    Instruction test = instructionAt(select.input(0));
    return test.operation() == Primitive.NOT_EQUAL
        && test.input(0) == test.input(1)
        && arePair(test.input(0), select.input(1), pair);
  }

  /** The number of the parameter at a position, or -1 for anything else. */
  private int parameterAt(int position) {
    return withoutRounding(position).operation() instanceof Operation.Parameter(int index)
        ? index
        : -1;
  }

  /** Looks through conversions between floats, as float16 is computed in float32. */
  private Instruction withoutRounding(int position) {
    Instruction instruction = instructionAt(position);
    boolean rounds =
        instruction.operation() == Primitive.CONVERT
            && instruction.type().isFloat()
            && instructionAt(instruction.input(0)).type().isFloat();
    return rounds ? withoutRounding(instruction.input(0)) : instruction;
  }

  private Instruction instructionAt(int position) {
    return function.asWritten().instruction(position);
  }
}
