package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Makes a loop of the scalar language from one pass through a loop of bytecode. The variables that
 * the pass writes are its state. Whatever its exits need, and which of them was taken, are its
 * further results.
 */
final class RolledLoop {
  private final Lifting lifting;
  private final int header;
  private final State entry;
  private final BitSet written;
  private final Lifting.Lesson changesObjects;
  private final Map<Integer, State> exits = new TreeMap<>();

  /** The values that leave the loop, each with its place among the loop's results. */
  private final Map<Value, Integer> leaving = new LinkedHashMap<>();

  record Exit(int position, State state) {}

  RolledLoop(Lifting lifting, Bytecode code, int header, State entry) {
    this.lifting = lifting;
    this.header = header;
    this.entry = entry;
    this.written = code.writtenInLoop(header);
    this.changesObjects = new Lifting.Lesson(code, header, Lifting.Fact.CHANGES_OBJECTS);
  }

  /** Builds the loop from a pass, which gives the state at each position that it jumps to. */
  List<Exit> build(Function<State, Map<Integer, State>> pass) {
    List<Value> initial = new ArrayList<>();
    varying(
        entry,
        entry,
        (value, _) -> {
          initial.add(Primitives.widen(value));
          return value;
        });
    List<Value> results =
        lifting.builder.loop(
            entry.guard.value,
            initial,
            (active, variables) -> {
              Iterator<Value> next = variables.iterator();
              State start = varying(entry, entry, (_, _) -> next.next()).under(Guard.of(active));
              exits.putAll(pass.apply(start.under(start.guard)));
              State back = exits.remove(header);
              List<Value> state =
                  back == null ? new ArrayList<>(variables) : nextState(start, back);
              if (state.size() != variables.size()) {
                throw new Unliftable("gives one variable boxes of different types in a loop");
              }
              collectLeavingValues(state);
              return new FunctionBuilder.Next(
                  back == null ? active.like(0) : back.guard.value, state);
            });
    UnaryOperator<Value> afterwards =
        value -> leaving.get(value) instanceof Integer place ? results.get(place) : value;
    List<Exit> after = new ArrayList<>();
    Guard rest = entry.guard;
    for (Map.Entry<Integer, State> exit : exits.entrySet()) {
      boolean last = after.size() == exits.size() - 1;
      Value taken = afterwards.apply(exit.getValue().guard.value);
      after.add(
          new Exit(
              exit.getKey(),
              exit.getValue().map(last ? rest : rest.branch(taken, true), afterwards)));
      rest = last ? rest : rest.branch(taken, false);
    }
    return after;
  }

  private List<Value> nextState(State start, State back) {
    if (!lifting.knows(changesObjects)
        && !back.heap.entrySet().containsAll(start.heap.entrySet())) {
      throw lifting.learn(changesObjects);
    }
    List<Value> state = new ArrayList<>();
    varying(
        start,
        back,
        (variable, next) -> {
          state.add(Primitives.widen(next));
          return variable;
        });
    return state;
  }

  private void collectLeavingValues(List<Value> results) {
    UnaryOperator<Value> collect =
        value -> {
          if (lifting.builder.variesInLoop(value)
              && leaving.putIfAbsent(value, results.size()) == null) {
            results.add(value);
          }
          return value;
        };
    int remaining = exits.size();
    for (State exit : exits.values()) {
      exit.map(exit.guard, collect);
      if (--remaining > 0) {
        var _ = collect.apply(exit.guard.value);
      }
    }
  }

  /** The first state, with each value that the loop may change combined with the second state's. */
  private State varying(State first, State second, BinaryOperator<Value> combine) {
    State result = first.under(first.guard);
    Pairing pairing = new Pairing(first, first, combine);
    written.stream()
        .forEach(
            slot -> {
              if (first.locals[slot] instanceof Symbol a
                  && second.locals[slot] instanceof Symbol b) {
                result.locals[slot] = pairing.symbol(a, b);
              }
            });
    if (lifting.knows(changesObjects)) {
      first.heap.forEach(
          (object, parts) -> {
            List<Symbol> others = second.heap.getOrDefault(object, parts);
            result.heap.put(
                object,
                IntStream.range(0, parts.size())
                    .mapToObj(i -> pairing.symbol(parts.get(i), others.get(i)))
                    .toList());
          });
    }
    return result;
  }
}
