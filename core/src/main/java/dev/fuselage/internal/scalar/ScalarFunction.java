package dev.fuselage.internal.scalar;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * An immutable function from scalars to a tuple of scalars. Two functions of the same structure are
 * equal, so a function is its own cache key. Make one with {@link #of} or a {@link
 * FunctionBuilder}.
 */
public final class ScalarFunction {
  private static final int MAX_COST = 1 << 20;

  private final List<ScalarType> parameters;
  private final List<Instruction> instructions;
  private final List<Integer> results;
  private final List<ScalarType> resultTypes;
  private final int cost;
  private final boolean writes;
  private final boolean hasEffect;
  private final int hash;

  ScalarFunction(
      List<ScalarType> parameters, List<Instruction> instructions, List<Integer> results) {
    this.parameters = List.copyOf(parameters);
    this.instructions = List.copyOf(instructions);
    this.results = List.copyOf(results);
    List<ScalarType> types = new ArrayList<>();
    for (int result : results) {
      types.add(instructions.get(result).type());
    }
    this.resultTypes = List.copyOf(types);
    long total = 0;
    boolean anyWrite = false;
    boolean anyEffect = false;
    for (Instruction instruction : instructions) {
      total += instruction.cost();
      anyWrite |= instruction.writes();
      anyEffect |= instruction.hasEffect();
    }
    this.cost = (int) Math.min(total, MAX_COST);
    this.writes = anyWrite;
    this.hasEffect = anyEffect;
    this.hash = Objects.hash(parameters, instructions, results);
  }

  /** Computes a function's results from its arguments. */
  @FunctionalInterface
  public interface Body {
    List<Value> build(FunctionBuilder builder, List<Value> arguments);
  }

  /**
   * Computes, in a new function, the value of an old one's instruction from those of its inputs.
   */
  @FunctionalInterface
  public interface Replacement {
    Value build(FunctionBuilder builder, Instruction instruction, List<Value> inputs);
  }

  /** Builds the function that {@code body} describes. */
  public static ScalarFunction of(List<ScalarType> parameters, Body body) {
    FunctionBuilder builder = new FunctionBuilder();
    return builder.build(body.build(builder, builder.parameters(parameters)));
  }

  /** The function that returns its arguments. */
  public static ScalarFunction identity(List<ScalarType> types) {
    FunctionBuilder builder = new FunctionBuilder();
    return builder.build(builder.parameters(types));
  }

  /** The function of the same parameters, with each other instruction replaced in turn. */
  public ScalarFunction replacingEach(Replacement replacement) {
    return of(
        parameters,
        (builder, arguments) -> {
          List<Value> values = new ArrayList<>();
          for (Instruction instruction : instructions) {
            List<Value> inputs = instruction.inputs().stream().map(values::get).toList();
            values.add(
                instruction.operation() instanceof Operation.Parameter(int index)
                    ? arguments.get(index)
                    : replacement.build(builder, instruction, inputs));
          }
          return results.stream().map(values::get).toList();
        });
  }

  public List<ScalarType> parameters() {
    return parameters;
  }

  public List<Instruction> instructions() {
    return instructions;
  }

  public Instruction instruction(int position) {
    return instructions.get(position);
  }

  /** The positions of the instructions whose values are returned. */
  public List<Integer> results() {
    return results;
  }

  public List<ScalarType> resultTypes() {
    return resultTypes;
  }

  /** A rough cost for one element, in additions. */
  public int cost() {
    return cost;
  }

  /** Whether it writes to a table. */
  public boolean writes() {
    return writes;
  }

  /** Whether it writes or may fail. */
  public boolean hasEffect() {
    return hasEffect;
  }

  /** Whether it has a loop, which need not end on every argument. */
  public boolean loops() {
    return instructions.stream()
        .anyMatch(instruction -> instruction.operation() instanceof Operation.Loop);
  }

  public boolean usesTables() {
    return !tableAccesses().isEmpty();
  }

  /** The instructions that touch a table, those inside loops too. */
  public List<Instruction> tableAccesses() {
    List<Instruction> accesses = new ArrayList<>();
    for (Instruction instruction : instructions) {
      if (instruction.operation() instanceof Operation.TableAccess) {
        accesses.add(instruction);
      } else if (instruction.operation() instanceof Operation.Loop(ScalarFunction body)) {
        accesses.addAll(body.tableAccesses());
      }
    }
    return accesses;
  }

  /** The numbers of the tables that it writes to. */
  public BitSet writtenTables() {
    BitSet written = new BitSet();
    for (Instruction access : tableAccesses()) {
      if (access.writes() && access.operation() instanceof Operation.TableAccess write) {
        written.set(write.table());
      }
    }
    return written;
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof ScalarFunction that
            && hash == that.hash
            && parameters.equals(that.parameters)
            && results.equals(that.results)
            && instructions.equals(that.instructions));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return FunctionPrinter.print(this);
  }
}
