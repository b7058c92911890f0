package dev.fuselage.internal.loop;

import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Moves a loop's test from the top of a pass to the bottom. A lambda's {@code for} otherwise ends
 * with a whole pass that is switched off, and carries each result twice: as it is, and as it was
 * before that pass.
 */
public final class LoopRotation {
  private final ScalarFunction body;
  private final int again;
  private final int stateCount;

  private LoopRotation(Operation.Loop loop) {
    this.body = loop.body();
    this.again = body.results().getFirst();
    this.stateCount = loop.stateCount();
  }

  /** The same function, with every loop rotated that can be. */
  public static ScalarFunction apply(ScalarFunction function) {
    return function.loops()
        ? ScalarFunction.of(function.parameters(), (f, x) -> copy(f, function, x, -1, null))
        : function;
  }

  /** Copies a function, with one instruction's value given. */
  private static List<Value> copy(
      FunctionBuilder builder,
      ScalarFunction function,
      List<Value> arguments,
      int given,
      @Nullable Value value) {
    List<Value> values = new ArrayList<>();
    Map<Integer, List<Value>> states = new HashMap<>();
    for (Instruction instruction : function.instructions()) {
      int position = values.size();
      List<Value> inputs = instruction.inputs().stream().map(values::get).toList();
      if (position == given && value != null) {
        values.add(value);
      } else if (instruction.operation() instanceof Operation.Parameter(int index)) {
        values.add(arguments.get(index));
      } else if (instruction.operation() instanceof Operation.Loop loop) {
        states.put(
            position,
            new LoopRotation(loop).build(builder, inputs, function.loopResultsOf(position)));
        values.add(inputs.getFirst());
      } else if (instruction.operation() instanceof Operation.LoopResult(int index)
          && states.get(instruction.input(0)) instanceof List<Value> state) {
        values.add(state.get(index));
      } else {
        values.add(builder.copy(instruction, inputs, builder.constant(true), table -> table));
      }
    }
    return function.results().stream().map(values::get).toList();
  }

  /** Gives the final state, of which only the {@code used} parts need be right. */
  private List<Value> build(FunctionBuilder builder, List<Value> inputs, BitSet used) {
    Value enter = inputs.getFirst();
    List<Value> initial = inputs.subList(1, 1 + stateCount);
    List<Value> invariants = inputs.subList(1 + stateCount, inputs.size());
    boolean rotates = endsIdly(used);
    List<Value> last =
        builder.loop(
            rotates ? test(builder, inputs) : enter,
            initial,
            (active, state) -> {
              List<Value> next =
                  copy(
                      builder,
                      body,
                      arguments(active, state, invariants),
                      again,
                      rotates ? active : null);
              List<Value> nextState = new ArrayList<>(next.subList(1, next.size()));
              // What no pass reads is then left as it began, and takes no register.
              BitSet read = body.usedParameters();
              for (int i = 0; rotates && i < stateCount; i++) {
                nextState.set(i, read.get(1 + i) ? nextState.get(i) : initial.get(i));
              }
              return new FunctionBuilder.Next(
                  rotates
                      ? test(builder, arguments(active, nextState, invariants))
                      : next.getFirst(),
                  nextState);
            });
    List<Value> results = new ArrayList<>(last);
    for (int i = used.nextSetBit(0); rotates && i >= 0; i = used.nextSetBit(i + 1)) {
      results.set(i, enter.select(last.get(stateHeldBy(i)), initial.get(i)));
    }
    return results;
  }

  /**
   * Whether the pass that fails its test does nothing but hand on some of the state that it began
   * with.
   */
  private boolean endsIdly(BitSet used) {
    boolean[] whenInactive =
        falseWith(
            position ->
                body.instruction(position).operation() instanceof Operation.Parameter(int index)
                    && index == 0);
    boolean[] whenDone = falseWith(position -> position == again);
    boolean isIdle = body.dependsOnlyOn(_ -> true)[again] && whenInactive[again];
    for (Instruction instruction : body.instructions()) {
      isIdle &= !instruction.hasEffect() || whenDone[instruction.input(0)];
    }
    return isIdle && used.stream().allMatch(i -> stateHeldBy(i) >= 0);
  }

  /** The flags that are false wherever some given ones are. */
  private boolean[] falseWith(IntPredicate isGiven) {
    boolean[] isFalse = new boolean[body.instructions().size()];
    for (int i = 0; i < isFalse.length; i++) {
      Instruction instruction = body.instruction(i);
      isFalse[i] =
          isGiven.test(i)
              || (instruction.operation() == Primitive.AND
                  && (isFalse[instruction.input(0)] || isFalse[instruction.input(1)]));
    }
    return isFalse;
  }

  /** The part of the state whose old value a pass gives as this part, or -1. */
  private int stateHeldBy(int part) {
    return body.instruction(body.results().get(1 + part)).operation()
                instanceof Operation.Parameter(int index)
            && index <= stateCount
        ? index - 1
        : -1;
  }

  /** Whether to go on, which is plain arithmetic on the arguments. */
  private Value test(FunctionBuilder builder, List<Value> arguments) {
    boolean[] isArithmetic = body.dependsOnlyOn(_ -> true);
    Value[] values = new Value[again + 1];
    for (int i = 0; i <= again; i++) {
      Instruction instruction = body.instruction(i);
      if (instruction.operation() instanceof Operation.Parameter(int index)) {
        values[i] = arguments.get(index);
      } else if (isArithmetic[i]) {
        values[i] =
            builder.copy(
                instruction,
                instruction.inputs().stream().map(input -> values[input]).toList(),
                builder.constant(true),
                table -> table);
      }
    }
    return values[again];
  }

  private static List<Value> arguments(Value active, List<Value> state, List<Value> invariants) {
    return Lists.concat(Lists.concat(List.of(active), state), invariants);
  }
}
