package dev.fuselage.internal.scalar;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The instructions so far of a function, or of a loop body within it, each pure one listed once.
 */
final class Scope {
  private final FunctionBuilder builder;
  private final @Nullable Scope outer;
  private final int depth;
  private final List<ScalarType> parameters = new ArrayList<>();
  private final List<Instruction> instructions = new ArrayList<>();
  private final Map<Instruction, Value> known = new HashMap<>();

  /** Values of outer scopes that this one uses, and the parameters that stand for them here. */
  private final Map<Value, Value> captures = new LinkedHashMap<>();

  Scope(FunctionBuilder builder, @Nullable Scope outer) {
    this.builder = builder;
    this.outer = outer;
    this.depth = outer == null ? 0 : outer.depth + 1;
  }

  FunctionBuilder builder() {
    return builder;
  }

  int depth() {
    return depth;
  }

  Collection<Value> captured() {
    return captures.keySet();
  }

  Value parameter(ScalarType type) {
    parameters.add(type);
    return add(new Operation.Parameter(parameters.size() - 1), type, List.of());
  }

  Value add(Operation operation, ScalarType type, List<Value> inputs) {
    Instruction instruction = new Instruction(operation, type, positions(inputs), builder.place());
    Value value = known.get(instruction);
    if (value == null) {
      value = new Value(this, instructions.size(), operation, type);
      instructions.add(instruction);
      if (instruction.writes()) {
        forgetReads();
      } else {
        known.put(instruction, value);
      }
    }
    return value;
  }

  /** Makes the function that returns {@code results}, without the instructions it does not need. */
  ScalarFunction finish(List<Value> results) {
    List<Integer> returned = positions(results);
    boolean[] live = new boolean[instructions.size()];
    for (int position : returned) {
      live[position] = true;
    }
    for (int i = live.length - 1; i >= 0; i--) {
      live[i] |= instructions.get(i).hasEffect();
      if (live[i]) {
        for (int input : instructions.get(i).inputs()) {
          live[input] = true;
        }
      }
    }
    int[] moved = new int[live.length];
    List<Instruction> kept = new ArrayList<>();
    boolean callsInlined = false;
    for (int i = 0; i < live.length; i++) {
      if (live[i]) {
        Instruction old = instructions.get(i);
        moved[i] = kept.size();
        callsInlined |=
            old.operation() instanceof Operation.Call call && call.routine().isInlined();
        kept.add(
            new Instruction(
                old.operation(), old.type(), renumber(old.inputs(), moved), old.place()));
      }
    }
    ScalarFunction written = new ScalarFunction(parameters, kept, renumber(returned, moved), null);
    return callsInlined ? expanded(written) : written;
  }

  /** The function with each inlined routine's instructions in the place of its call. */
  private static ScalarFunction expanded(ScalarFunction written) {
    FunctionBuilder builder = FunctionBuilder.inlining();
    ScalarFunction plain =
        builder.build(builder.inline(written, builder.parameters(written.parameters())));
    return new ScalarFunction(plain.parameters(), plain.instructions(), plain.results(), written);
  }

  private static List<Integer> renumber(List<Integer> positions, int[] moved) {
    Integer[] renumbered = new Integer[positions.size()];
    for (int i = 0; i < renumbered.length; i++) {
      renumbered[i] = moved[positions.get(i)];
    }
    return List.of(renumbered);
  }

  /** After a write, the same load may give another value. */
  private void forgetReads() {
    known
        .keySet()
        .removeIf(
            old ->
                old.operation() instanceof Operation.Load
                    || old.operation() instanceof Operation.Loop);
  }

  private List<Integer> positions(List<Value> values) {
    List<Integer> positions = new ArrayList<>(values.size());
    for (Value value : values) {
      positions.add(localize(value).position());
    }
    return positions;
  }

  private Value localize(Value value) {
    if (value.scope() == this) {
      return value;
    }
    if (value.isConstant()) {
      return add(value.operation(), value.type(), List.of());
    }
    if (outer == null) {
      throw new IllegalStateException("a value was used outside its function or loop");
    }
    return captures.computeIfAbsent(value, outside -> parameter(outside.type()));
  }
}
