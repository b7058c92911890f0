package dev.fuselage.internal.scalar;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable function from scalars to a tuple of scalars. Two functions of the same structure are
 * equal, so a function is its own cache key. Make one with {@link #of} or a {@link
 * FunctionBuilder}.
 */
public final class ScalarFunction {
  private static final int MAX_COST = 1 << 20;

  /** Of one scalar, by its type. A lost race only builds one again. */
  private static final @Nullable ScalarFunction[] IDENTITIES =
      new ScalarFunction[ScalarType.values().length];

  private static final int MOST_TUPLE_IDENTITIES = 256;
  private static final Map<List<ScalarType>, ScalarFunction> TUPLE_IDENTITIES =
      new ConcurrentHashMap<>();

  private final List<ScalarType> parameters;
  private final List<Instruction> instructions;
  private final List<Integer> results;
  private final List<ScalarType> resultTypes;
  private final int cost;
  private final boolean writes;
  private final boolean hasEffect;
  private final boolean loops;
  private final boolean usesTables;
  private final int hash;
  private final @Nullable ScalarFunction written;
  private @Nullable Object attachment;

  ScalarFunction(
      List<ScalarType> parameters,
      List<Instruction> instructions,
      List<Integer> results,
      @Nullable ScalarFunction written) {
    this.written = written;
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
    boolean anyLoop = false;
    boolean anyTable = false;
    for (Instruction instruction : instructions) {
      total += instruction.cost();
      anyWrite |= instruction.writes();
      anyEffect |= instruction.hasEffect();
      anyTable |= instruction.operation() instanceof Operation.TableAccess;
      if (instruction.operation() instanceof Operation.Loop loop) {
        anyLoop = true;
        anyTable |= loop.body().usesTables;
      }
    }
    this.cost = (int) Math.min(total, MAX_COST);
    this.writes = anyWrite;
    this.hasEffect = anyEffect;
    this.loops = anyLoop;
    this.usesTables = anyTable;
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
    ScalarFunction known =
        types.size() == 1 ? IDENTITIES[types.getFirst().ordinal()] : TUPLE_IDENTITIES.get(types);
    if (known != null) {
      return known;
    }
    FunctionBuilder builder = new FunctionBuilder();
    ScalarFunction built = builder.build(builder.parameters(types));
    if (types.size() == 1) {
      IDENTITIES[types.getFirst().ordinal()] = built;
    } else if (TUPLE_IDENTITIES.size() < MOST_TUPLE_IDENTITIES) {
      TUPLE_IDENTITIES.put(built.parameters, built);
    }
    return built;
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

  /** The same, but a loop stays and has its body's instructions replaced. Inlined calls stay. */
  public ScalarFunction replacingEachInLoops(Replacement replacement) {
    return asWritten()
        .replacingEach(
            (builder, instruction, inputs) -> {
              if (!(instruction.operation() instanceof Operation.Loop(ScalarFunction body))) {
                return replacement.build(builder, instruction, inputs);
              }
              Operation loop = new Operation.Loop(body.replacingEachInLoops(replacement));
              return builder.copy(
                  new Instruction(loop, instruction.type(), instruction.inputs()), inputs);
            });
  }

  /** The same function without its checks, for arguments that have passed them. */
  public ScalarFunction unchecked() {
    return replacingEachInLoops(
        (builder, instruction, inputs) ->
            instruction.operation() instanceof Operation.Fail
                ? builder.constant(true)
                : builder.copy(instruction, inputs));
  }

  /**
   * The same function with its calls of {@link Routine#inlined inlined routines}, which say what
   * its bit tricks mean and where derivatives stop. This is the form to differentiate or to rewrite
   * before that, and not one to run. The body of each of its loops has such a form in turn.
   */
  public ScalarFunction asWritten() {
    return written == null ? this : written;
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
    return loops;
  }

  public boolean usesTables() {
    return usesTables;
  }

  /** The numbers of the results that it takes of the loop at a position. */
  public BitSet loopResultsOf(int loop) {
    BitSet used = new BitSet();
    for (Instruction instruction : instructions) {
      if (instruction.operation() instanceof Operation.LoopResult(int index)
          && instruction.input(0) == loop) {
        used.set(index);
      }
    }
    return used;
  }

  /** The numbers of the parameters that it uses. */
  public BitSet usedParameters() {
    BitSet used = new BitSet();
    for (Instruction instruction : instructions) {
      if (instruction.operation() instanceof Operation.Parameter(int index)) {
        used.set(index);
      }
    }
    return used;
  }

  /** The same function of its {@link #usedParameters} alone, to be run and not differentiated. */
  public ScalarFunction withoutUnusedParameters() {
    BitSet used = usedParameters();
    FunctionBuilder builder = FunctionBuilder.inlining();
    List<Value> arguments = new ArrayList<>();
    for (ScalarType type : parameters) {
      arguments.add(
          used.get(arguments.size()) ? builder.parameter(type) : builder.fromBits(type, 0));
    }
    return builder.build(builder.inline(this, arguments));
  }

  /** Whether it has only primitives, and so neither calls, loops, fails nor touches a table. */
  public boolean isPlainArithmetic() {
    for (Instruction instruction : instructions) {
      if (!instruction.isLeaf() && !(instruction.operation() instanceof Primitive)) {
        return false;
      }
    }
    return true;
  }

  /** For each instruction, whether it is unguarded and needs no parameters but the given ones. */
  public boolean[] dependsOnlyOn(IntPredicate isGiven) {
    boolean[] follows = new boolean[instructions.size()];
    for (int i = 0; i < follows.length; i++) {
      Instruction instruction = instructions.get(i);
      follows[i] =
          instruction.operation() instanceof Operation.Parameter parameter
              ? isGiven.test(parameter.index())
              : !(instruction.operation() instanceof Operation.Guarded);
      for (int input : instruction.inputs()) {
        follows[i] &= follows[input];
      }
    }
    return follows;
  }

  /** Whether it returns its arguments, and does nothing else. */
  public boolean isIdentity() {
    boolean same = !hasEffect && results.size() == parameters.size();
    for (int i = 0; same && i < results.size(); i++) {
      same =
          instructions.get(results.get(i)).operation() instanceof Operation.Parameter parameter
              && parameter.index() == i;
    }
    return same;
  }

  /** Whether it returns its arguments, and is there only for what it tells derivatives. */
  public boolean isMereMarker() {
    return written != null && isIdentity();
  }

  /** What the CPU back end has made of it, if anything. That must be safe to publish by a race. */
  public @Nullable Object attachment() {
    return attachment;
  }

  public void attach(Object code) {
    attachment = code;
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
            && instructions.equals(that.instructions)
            && Objects.equals(written, that.written));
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
