package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The values of a function's instructions, as they are repeated in another function. */
final class Primals {
  private final FunctionBuilder builder;
  private final ScalarFunction function;
  private final List<Value> arguments;
  private final List<Value> values = new ArrayList<>();
  private final Map<Integer, Value> known = new HashMap<>();
  private final Map<Integer, List<Value>> loopResults = new HashMap<>();

  Primals(FunctionBuilder builder, ScalarFunction function, List<Value> arguments) {
    this.builder = builder;
    this.function = function.asWritten();
    this.arguments = arguments;
  }

  /** Takes these for the function's results, which are then not computed again. */
  Primals knowing(List<Value> results) {
    for (int i = 0; i < results.size(); i++) {
      int position = function.results().get(i);
      if (!function.instruction(position).isLeaf()) {
        known.put(position, results.get(i));
      }
    }
    return this;
  }

  FunctionBuilder builder() {
    return builder;
  }

  Value at(int position) {
    return values.get(position);
  }

  List<Value> inputsOf(Instruction instruction) {
    return instruction.inputs().stream().map(values::get).toList();
  }

  List<Value> results() {
    return function.results().stream().map(values::get).toList();
  }

  /** Repeats the next instruction. */
  void repeat() {
    int position = values.size();
    Instruction instruction = function.instruction(position);
    Value value =
        switch (instruction.operation()) {
          case Operation.Parameter(int index) -> arguments.get(index);
          case Operation.LoopResult(int index)
              when loopResults.get(instruction.input(0)) instanceof List<Value> results ->
              results.get(index);
          default -> builder.copy(instruction, inputsOf(instruction));
        };
    values.add(known.getOrDefault(position, value));
  }

  /** Leaves out the next instruction, whose value nothing uses. */
  void skip() {
    replace(builder.fromBits(function.instruction(values.size()).type(), 0));
  }

  /** Takes another value for the next instruction's. */
  void replace(Value value) {
    values.add(value);
  }

  /** Passes over the next instruction, a loop that has been built in another way. */
  void replaceLoop(List<Value> results) {
    loopResults.put(values.size(), results);
    skip();
  }
}
