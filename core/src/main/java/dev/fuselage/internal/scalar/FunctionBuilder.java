package dev.fuselage.internal.scalar;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Builds one {@link ScalarFunction}. Arithmetic is on {@link Value}; parameters, constants, calls,
 * loops and effects are here. Equal computations are made once, constants are folded, and
 * arithmetic that does not vary in a loop is placed before it.
 *
 * {@snippet :
 * // How many halvings bring x under 1?
 * ScalarFunction.of(List.of(ScalarType.F64), (f, x) -> f.loop(
 *     x.getFirst().ge(1),
 *     List.of(f.constant(ScalarType.I32, 0), x.getFirst()),
 *     (active, state) -> {
 *       Value half = state.get(1).mul(0.5);
 *       return new FunctionBuilder.Next(half.ge(1), List.of(state.get(0).add(1), half));
 *     }).subList(0, 1));
 * }
 */
public final class FunctionBuilder {
  private final Scope root = new Scope(this, null);
  private final boolean keepsInlinedCalls;
  private Scope current = root;
  private @Nullable String place;

  /** A builder whose function remembers how it {@link ScalarFunction#asWritten was written}. */
  public FunctionBuilder() {
    this(true);
  }

  private FunctionBuilder(boolean keepsInlinedCalls) {
    this.keepsInlinedCalls = keepsInlinedCalls;
  }

  /** A quicker builder, for a function whose instructions will never be differentiated. */
  public static FunctionBuilder inlining() {
    return new FunctionBuilder(false);
  }

  /**
   * What one pass through a loop yields: whether to make another, and the new state. Values beyond
   * the state's length are further results of the loop: those of its last pass, or zeros if there
   * was none.
   */
  public record Next(Value again, List<Value> state) {}

  /** One pass through a loop. */
  @FunctionalInterface
  public interface LoopBody {
    /**
     * Builds the pass; it may use any value from outside the loop.
     *
     * @param active false for a SIMD lane that has left the loop: part of every guard in the body
     */
    Next build(Value active, List<Value> state);
  }

  /** Appends a parameter. This may happen at any time, also while a loop body is being built. */
  public Value parameter(ScalarType type) {
    return root.parameter(type);
  }

  public List<Value> parameters(List<ScalarType> types) {
    List<Value> values = new ArrayList<>(types.size());
    for (ScalarType type : types) {
      values.add(parameter(type));
    }
    return values;
  }

  public Value constant(boolean value) {
    return fromBits(ScalarType.BOOL, value ? 1 : 0);
  }

  public Value constant(ScalarType type, long value) {
    return fromBits(type, type.bitsOf(value));
  }

  public Value constant(ScalarType type, double value) {
    return fromBits(type, type.bitsOf(value));
  }

  /** The constant of {@code type} that has these bits. */
  public Value fromBits(ScalarType type, long bits) {
    return root.add(new Operation.Constant(type.canonical(bits)), type, List.of());
  }

  public Value call(Routine routine, Value... arguments) {
    List<Value> inputs = List.of(arguments);
    requireTypes(routine.function().parameters(), inputs);
    if (routine.isInlined() && (!keepsInlinedCalls || Simplifier.allConstant(inputs))) {
      return inline(routine.function(), inputs).get(routine.result());
    }
    ScalarType type = routine.function().resultTypes().get(routine.result());
    return pure(new Operation.Call(routine), type, inputs);
  }

  /** The routine's result where {@code rare} holds, and {@code usual} elsewhere. */
  public Value rarely(Value rare, Value usual, Routine routine, Value... arguments) {
    requireTypes(routine.function().parameters(), List.of(arguments));
    Value slow = guarded(new Operation.RareCall(routine), usual.type(), rare, List.of(arguments));
    return rare.select(slow, usual);
  }

  /** Runs {@code body} if {@code enter} holds, and again while it asks; gives the final state. */
  public List<Value> loop(Value enter, List<Value> initial, LoopBody body) {
    List<ScalarType> types = Value.typesOf(initial);
    Scope outer = current;
    Scope inner = new Scope(this, outer);
    Value active = inner.parameter(ScalarType.BOOL);
    List<Value> state = new ArrayList<>();
    for (ScalarType type : types) {
      state.add(inner.parameter(type));
    }
    current = inner;
    Next next;
    try {
      next = body.build(active, state);
    } finally {
      current = outer;
    }
    requireTypes(types, next.state().subList(0, types.size()));
    ScalarFunction function = inner.finish(prepend(next.again(), next.state()));
    List<Value> inputs = new ArrayList<>(initial);
    for (Value further : next.state().subList(types.size(), next.state().size())) {
      inputs.add(fromBits(further.type(), 0));
    }
    inputs.addAll(inner.captured());
    Operation.Loop loop = new Operation.Loop(withWholeState(function, types.size()));
    return resultsOf(guarded(loop, ScalarType.BOOL, enter, inputs), Value.typesOf(next.state()));
  }

  public boolean isInLoop() {
    return current != root;
  }

  /**
   * Whether a value was made in the loop body that is being built, and so may differ between
   * passes.
   */
  public boolean variesInLoop(Value value) {
    return value.scope() == current;
  }

  /**
   * Calls Java code where {@code guard} holds. Bits above the width of an argument's type mean
   * nothing.
   */
  public List<Value> invoke(
      Value guard, UnaryOperator<long[]> code, List<Value> arguments, List<ScalarType> results) {
    return resultsOf(
        guarded(new Operation.Invoke(code, results), ScalarType.BOOL, guard, arguments), results);
  }

  private List<Value> resultsOf(Value several, List<ScalarType> types) {
    List<Value> results = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      results.add(pure(new Operation.LoopResult(i), types.get(i), List.of(several)));
    }
    return results;
  }

  /** Gives a loop's body a parameter for each of its further results too. */
  private static ScalarFunction withWholeState(ScalarFunction body, int stateCount) {
    List<ScalarType> further = body.resultTypes().subList(1 + stateCount, body.results().size());
    if (further.isEmpty()) {
      return body;
    }
    List<ScalarType> parameters = new ArrayList<>(body.parameters());
    parameters.addAll(1 + stateCount, further);
    return ScalarFunction.of(
        parameters,
        (f, all) -> {
          List<Value> used = new ArrayList<>(all);
          used.subList(1 + stateCount, 1 + stateCount + further.size()).clear();
          return f.inline(body, used);
        });
  }

  /** Fails the evaluation if {@code condition} holds; the details are integers. */
  public void failIf(Value condition, Failure failure, Value... details) {
    List<Value> longs = new ArrayList<>();
    for (Value detail : details) {
      longs.add(detail.to(ScalarType.I64));
    }
    guarded(new Operation.Fail(failure), ScalarType.BOOL, condition, longs);
  }

  /**
   * Reads a table at a place, which must be in range wherever the guard holds.
   *
   * @param place an I64 offset in bytes; or, in the CPU back end's own dense tables, an I32 index
   */
  public Value load(Value guard, int table, ScalarType type, Value place) {
    return guarded(new Operation.Load(table), type, guard, List.of(place));
  }

  public void store(Value guard, int table, Value place, Value value) {
    guarded(new Operation.Store(table), value.type(), guard, List.of(place, value));
  }

  /** Updates an element atomically, and gives its old value. */
  public Value atomic(
      Value guard, int table, Value byteOffset, AtomicUpdate update, Value... values) {
    return guarded(
        new Operation.Atomic(table, update),
        values[0].type(),
        guard,
        prepend(byteOffset, List.of(values)));
  }

  /** Copies {@code function} into this one, and gives its results. */
  public List<Value> inline(ScalarFunction function, List<Value> arguments) {
    return inline(function, arguments, constant(true), table -> table);
  }

  /**
   * Copies {@code function} into this one, and gives its results.
   *
   * @param guard where it is false the function neither fails, loops nor touches memory
   * @param tables the number here of each of the function's tables
   */
  public List<Value> inline(
      ScalarFunction function, List<Value> arguments, Value guard, IntUnaryOperator tables) {
    requireTypes(function.parameters(), arguments);
    ScalarFunction source = keepsInlinedCalls ? function.asWritten() : function;
    List<Value> values = new ArrayList<>(source.instructions().size());
    for (Instruction instruction : source.instructions()) {
      List<Value> inputs = pick(values, instruction.inputs());
      values.add(
          instruction.operation() instanceof Operation.Parameter(int index)
              ? arguments.get(index)
              : copy(instruction, inputs, guard, tables));
    }
    return pick(values, source.results());
  }

  /** Repeats another function's instruction on {@code inputs}, with the same tables. */
  public Value copy(Instruction instruction, List<Value> inputs) {
    return copy(instruction, inputs, constant(true), table -> table);
  }

  /** Repeats another function's instruction on {@code inputs}; see {@link #inline} for the rest. */
  public Value copy(
      Instruction instruction, List<Value> inputs, Value guard, IntUnaryOperator tables) {
    String outer = place;
    place = instruction.place() != null ? instruction.place() : outer;
    Value copy = repeat(instruction, inputs, guard, tables);
    place = outer;
    return copy;
  }

  /** Gives this {@link Instruction#place} to the instructions that follow. */
  public void setPlace(@Nullable String place) {
    this.place = place;
  }

  @Nullable String place() {
    return place;
  }

  private Value repeat(
      Instruction instruction, List<Value> inputs, Value guard, IntUnaryOperator tables) {
    ScalarType type = instruction.type();
    return switch (instruction.operation()) {
      case Operation.Parameter _ -> throw new IllegalArgumentException("cannot copy a parameter");
      case Operation.Constant(long bits) -> fromBits(type, bits);
      case Primitive primitive -> primitive(primitive, type, inputs);
      case Operation.Call(Routine routine) when routine.isInlined() ->
          call(routine, inputs.toArray(new Value[0]));
      case Operation.Call _, Operation.LoopResult _ -> pure(instruction.operation(), type, inputs);
      case Operation.Guarded operation ->
          guarded(
              renumber(operation, tables),
              type,
              guard.and(inputs.getFirst()),
              inputs.subList(1, inputs.size()));
    };
  }

  /**
   * Adds a guarded operation that does no harm wherever it runs. Like arithmetic, it is then placed
   * before the loops in which its inputs do not vary.
   */
  public Value speculate(Operation.Guarded operation, ScalarType type, List<Value> inputs) {
    return pure(operation, type, inputs);
  }

  /** Finishes the function. Every parameter stays, used or not. */
  public ScalarFunction build(List<Value> results) {
    return root.finish(results);
  }

  boolean keepsInlinedCalls() {
    return keepsInlinedCalls;
  }

  Value primitive(Primitive primitive, ScalarType type, List<Value> inputs) {
    ScalarType operandType = inputs.getLast().type();
    for (int i = 0; i < inputs.size(); i++) {
      ScalarType wanted = primitive == Primitive.SELECT && i == 0 ? ScalarType.BOOL : operandType;
      if (inputs.get(i).type() != wanted || !primitive.accepts(operandType)) {
        throw new IllegalStateException(primitive + " is not defined on " + Value.typesOf(inputs));
      }
    }
    Value simpler = Simplifier.simplify(primitive, type, inputs);
    return simpler != null ? simpler : pure(primitive, type, inputs);
  }

  private Value pure(Operation operation, ScalarType type, List<Value> inputs) {
    Scope innermost = root;
    for (Value input : inputs) {
      if (input.scope().depth() > innermost.depth()) {
        innermost = input.scope();
      }
    }
    return innermost.add(operation, type, inputs);
  }

  private Value guarded(
      Operation.Guarded operation, ScalarType type, Value guard, List<Value> inputs) {
    if (guard.is(0)
        && !(operation instanceof Operation.Loop || operation instanceof Operation.Invoke)) {
      return fromBits(type, 0);
    }
    return current.add(operation, type, prepend(guard, inputs));
  }

  private static Operation.Guarded renumber(Operation.Guarded operation, IntUnaryOperator tables) {
    return switch (operation) {
      case Operation.TableAccess access -> access.on(tables.applyAsInt(access.table()));
      case Operation.Loop(ScalarFunction body) when body.usesTables() ->
          new Operation.Loop(
              ScalarFunction.of(
                  body.parameters(),
                  (f, arguments) -> f.inline(body, arguments, f.constant(true), tables)));
      default -> operation;
    };
  }

  private static List<Value> pick(List<Value> values, List<Integer> positions) {
    List<Value> picked = new ArrayList<>(positions.size());
    for (int position : positions) {
      picked.add(values.get(position));
    }
    return picked;
  }

  private static List<Value> prepend(Value first, List<Value> rest) {
    List<Value> all = new ArrayList<>(rest);
    all.addFirst(first);
    return all;
  }

  private static void requireTypes(List<ScalarType> wanted, List<Value> values) {
    if (!wanted.equals(Value.typesOf(values))) {
      throw new IllegalStateException("wanted " + wanted + ", got " + Value.typesOf(values));
    }
  }
}
