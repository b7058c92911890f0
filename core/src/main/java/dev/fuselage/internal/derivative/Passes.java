package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Single passes through a loop's body. */
final class Passes {
  private Passes() {}

  /** The body's arguments for a state, after which there may be other values. */
  static List<Value> arguments(
      ScalarFunction body, List<Value> loopInputs, Value active, List<Value> state) {
    int places = body.results().size();
    List<Value> arguments = new ArrayList<>(List.of(active));
    arguments.addAll(state.subList(0, places - 1));
    arguments.addAll(loopInputs.subList(places, loopInputs.size()));
    return arguments;
  }

  static List<Value> joined(List<Value> first, List<Value> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
