package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.FunctionBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One attempt to lift one lambda. An attempt that guessed wrong about a loop is thrown away. */
final class Lifting {
  private static final int MAX_STEPS = 100_000;

  final FunctionBuilder builder;
  final Surroundings surroundings;

  /** The methods that are being inlined, the outermost first. */
  final List<Bytecode> calls = new ArrayList<>();

  private final Set<Lesson> lessons;
  private int steps;
  private int allocations;

  /** What earlier attempts found out about a loop. */
  record Lesson(Bytecode code, int header, Fact fact) {}

  enum Fact {
    DOES_NOT_UNROLL,
    CHANGES_OBJECTS
  }

  /** Ends an attempt, for another that knows more. */
  static final class Retry extends RuntimeException {
    private Retry() {
      super(null, null, false, false);
    }
  }

  Lifting(FunctionBuilder builder, Source.Reader reader, Set<Lesson> lessons) {
    this.builder = builder;
    this.surroundings = new Surroundings(builder, reader);
    this.lessons = lessons;
  }

  boolean knows(Lesson lesson) {
    return lessons.contains(lesson);
  }

  Retry learn(Lesson lesson) {
    lessons.add(lesson);
    return new Retry();
  }

  /** Counts one instruction. */
  void step() {
    if (++steps > MAX_STEPS) {
      throw new Unliftable(
          "is too large: over " + MAX_STEPS + " instructions with its calls inlined");
    }
  }

  int steps() {
    return steps;
  }

  Symbol.Allocated allocate(State state, Class<?> type, List<Symbol> parts) {
    Symbol.Allocated object = new Symbol.Allocated(type, allocations++);
    state.heap.put(object, parts);
    return object;
  }

  int allocations() {
    return allocations;
  }
}
