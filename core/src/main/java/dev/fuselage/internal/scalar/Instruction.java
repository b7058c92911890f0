package dev.fuselage.internal.scalar;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a function. Its value is named by its position in the function.
 *
 * @param inputs the positions of earlier instructions
 * @param place the file and line of a lambda's call or conversion, for a derivative that refuses
 *     it. Equality ignores it, so that equal lambdas share their code
 */
public record Instruction(
    Operation operation, ScalarType type, List<Integer> inputs, @Nullable String place) {

  public Instruction(Operation operation, ScalarType type, List<Integer> inputs) {
    this(operation, type, inputs, null);
  }

  public int input(int index) {
    return inputs.get(index);
  }

  /** Whether this is a parameter or a constant, which cost nothing and have no inputs. */
  public boolean isLeaf() {
    return operation instanceof Operation.Parameter || operation instanceof Operation.Constant;
  }

  /** Whether this writes to a table. */
  public boolean writes() {
    return switch (operation) {
      case Operation.Store _, Operation.Atomic _ -> true;
      case Operation.Loop(ScalarFunction body) -> body.writes();
      default -> false;
    };
  }

  /** Whether this reads or writes one of these tables. */
  public boolean touches(BitSet tables) {
    if (operation instanceof Operation.Loop(ScalarFunction body)) {
      return body.tableAccesses().stream().anyMatch(access -> access.touches(tables));
    }
    return operation instanceof Operation.TableAccess access && tables.get(access.table());
  }

  /**
   * Whether this writes, may fail or cannot end, so that it must run even if nothing uses its
   * value.
   */
  public boolean hasEffect() {
    return switch (operation) {
      case Operation.Fail _, Operation.Invoke _ -> true;
      case Operation.Loop(ScalarFunction body) -> body.hasEffect() || alwaysRepeats(body);
      default -> writes();
    };
  }

  private static boolean alwaysRepeats(ScalarFunction body) {
    return switch (body.instruction(body.results().getFirst()).operation()) {
      case Operation.Constant(long again) -> again != 0;
      case Operation.Parameter(int index) -> index == 0;
      default -> false;
    };
  }

  /** A rough cost, in additions. */
  public int cost() {
    return switch (operation) {
      case Operation.Parameter _, Operation.Constant _, Operation.LoopResult _ -> 0;
      case Primitive.DIV, Primitive.SQRT -> 8;
      case Primitive.REM -> 16;
      case Primitive _, Operation.Fail _, Operation.RareCall _ -> 1;
      case Operation.Call(Routine routine) -> routine.function().cost();
      case Operation.TableAccess _ -> 8;
      case Operation.Invoke _ -> 256;
      // The trip count is unknown, but a loop is worth neither repeating nor running on one core.
      case Operation.Loop(ScalarFunction body) -> 64 * body.cost();
    };
  }

  // Written out because a record's own methods are linked on first use, which delays first results.
  @Override
  public boolean equals(Object other) {
    return other instanceof Instruction that
        && type == that.type
        && inputs.equals(that.inputs)
        && operation.equals(that.operation);
  }

  @Override
  public int hashCode() {
    return (operation.hashCode() * 31 + type.hashCode()) * 31 + inputs.hashCode();
  }
}
