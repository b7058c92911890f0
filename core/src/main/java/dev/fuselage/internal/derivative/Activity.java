package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which values of a function vary with some of its parameters and tables, inside loops too. */
public final class Activity {
  private final ScalarFunction function;
  private final List<Influence> parameters;
  private final BitSet tables;
  private final List<Influence> values = new ArrayList<>();
  private final Map<Integer, Activity> bodies;
  private Influence additions = Influence.NONE;
  private boolean loads;
  private boolean chooses;
  private boolean branches;

  private Activity(
      ScalarFunction function,
      List<Influence> parameters,
      BitSet tables,
      Map<Integer, Activity> earlierBodies) {
    this.bodies = new HashMap<>(earlierBodies);
    this.function = function.asWritten();
    this.parameters = parameters;
    this.tables = tables;
    for (Instruction instruction : this.function.instructions()) {
      values.add(influenceOn(instruction));
    }
  }

  /** An integer parameter or table that is named here holds the bits of a float that varies. */
  public static Activity of(ScalarFunction function, BitSet parameters, BitSet tables) {
    return new Activity(
        function,
        IntStream.range(0, function.parameters().size())
            .mapToObj(index -> parameters.get(index) ? Influence.FULL : Influence.NONE)
            .toList(),
        tables,
        Map.of());
  }

  /** As it was written. */
  ScalarFunction function() {
    return function;
  }

  /**
   * Whether a result varies, be its derivative known or not. An integer then holds a float's bits.
   */
  public boolean varies(int result) {
    return influenceOnResult(result).exists();
  }

  /** Whether anything varies that the function adds to a table. */
  public boolean addsVary() {
    return additions.exists();
  }

  /** Whether something that varies is in a branch or a loop, which may not be taken. */
  public boolean branches() {
    return branches;
  }

  /** Whether something that varies may be left out: by a branch, a maximum or an index. */
  public boolean selects() {
    return branches || chooses || loads;
  }

  /** Throws the reason why a result's derivative is unknown, if it is. */
  public void requireRule(int result) {
    influenceOnResult(result).requireRule();
  }

  void requireRuleOfAdditions() {
    additions.requireRule();
  }

  /** Whether the instruction at a position has a derivative that is known, and is not zero. */
  boolean isActive(int position) {
    return isActive(values.get(position), function.instruction(position).type());
  }

  /** Their numbers among the instruction's inputs. */
  List<Integer> activeInputsOf(Instruction instruction) {
    return IntStream.range(0, instruction.inputs().size())
        .filter(which -> isActive(instruction.input(which)))
        .boxed()
        .toList();
  }

  boolean isParameterActive(int index) {
    return isActive(parameters.get(index), function.parameters().get(index));
  }

  boolean isTableActive(int table) {
    return tables.get(table);
  }

  /** Whether it loads from a table that varies. */
  boolean loads() {
    return loads;
  }

  /** Of the loop at a position. A state is active in all passes if it is in any. */
  Activity bodyAt(int position) {
    return Objects.requireNonNull(bodies.get(position));
  }

  /** The same for a function that has the same parameters and tables. */
  Activity in(ScalarFunction other) {
    return new Activity(other, parameters, tables, Map.of());
  }

  /** Of a loop's body, when only one of its parameters varies at the start. */
  Activity ofLoopFrom(int parameter) {
    return ofLoop(function, only(parameter), new BitSet(), null);
  }

  /** When only one of its parameters varies. */
  Activity from(int parameter) {
    return new Activity(function, only(parameter), new BitSet(), Map.of());
  }

  private List<Influence> only(int parameter) {
    List<Influence> start = new ArrayList<>();
    for (int index = 0; index < parameters.size(); index++) {
      start.add(index == parameter ? Influence.FULL : Influence.NONE);
    }
    return start;
  }

  private static boolean isActive(Influence influence, ScalarType type) {
    return type.isFloat() && influence.exists() && influence.refusal() == null;
  }

  private Influence influenceOnResult(int result) {
    return values.get(function.results().get(result));
  }

  private Influence influenceOn(Instruction instruction) {
    List<Influence> inputs = instruction.inputs().stream().map(values::get).toList();
    return switch (instruction.operation()) {
      case Operation.Parameter(int index) -> parameters.get(index);
      case Operation.Load(int table) -> {
        loads |= tables.get(table);
        yield tables.get(table) ? Influence.FULL : Influence.NONE;
      }
      case Operation.Atomic _, Operation.Store _ -> {
        additions = additions.and(inputs.getLast());
        yield Influence.NONE;
      }
      case Operation.Loop(ScalarFunction body) -> {
        Activity inside = ofLoop(body, inputs, tables, bodies.get(values.size()));
        bodies.put(values.size(), inside);
        additions = additions.and(inside.additions);
        loads |= inside.loads;
        branches |= inside.parameters.stream().anyMatch(Influence::exists);
        yield Influence.NONE;
      }
      case Operation.LoopResult(int index) ->
          bodies.get(instruction.input(0)) instanceof Activity body
              ? body.parameters.get(1 + index)
              : inputs.getFirst();
      case Operation.Invoke _ ->
          inputs.stream().anyMatch(Influence::exists)
              ? Influence.refusedAt(instruction, "code that runs as plain Java has no derivative")
              : Influence.NONE;
      case Operation.Fail _, Operation.Constant _ -> Influence.NONE;
      case Primitive _, Operation.Call _, Operation.RareCall _ -> {
        Influence influence = Influence.on(function, instruction, inputs);
        chooses |= influence.exists() && ChainRule.isChoice(instruction);
        branches |= influence.exists() && instruction.operation() == Primitive.SELECT;
        yield influence;
      }
    };
  }

  /**
   * Influences only grow, so this goes on from what an earlier pass of the enclosing loop found.
   * Starting afresh would take time that is exponential in the depth of nesting.
   */
  private static Activity ofLoop(
      ScalarFunction body, List<Influence> inputs, BitSet tables, @Nullable Activity earlier) {
    List<Influence> next = new ArrayList<>(inputs);
    if (earlier == null) {
      return ofLoop(body, next, tables, new Activity(body, inputs, tables, Map.of()));
    }
    for (int index = 0; index < next.size(); index++) {
      Influence grown = earlier.parameters.get(index).and(next.get(index));
      boolean isState = index > 0 && index < body.results().size();
      next.set(index, isState ? grown.and(earlier.influenceOnResult(index)) : grown);
    }
    return next.equals(earlier.parameters)
        ? earlier
        : ofLoop(body, next, tables, new Activity(body, next, tables, earlier.bodies));
  }
}
