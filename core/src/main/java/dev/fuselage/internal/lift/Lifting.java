package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.FunctionBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attempt to lift one lambda. An attempt that guessed wrong about a loop is thrown away. */
final class Lifting {
  private static final int MAX_STEPS = 100_000;

  final FunctionBuilder builder;
  final Surroundings surroundings;
  final Initialisers initialisers;
  final Tables tables = new Tables(this);
  final Strings strings = new Strings(this);

  /** The methods that are being inlined, the outermost first. */
  final List<Bytecode> calls = new ArrayList<>();

  private final Set<Lesson> lessons;
  private int steps;
  private int allocations;
  private int longestArray;
  private @Nullable Bytecode lastCode;
  private int lastPosition;

  /** What earlier attempts found out about a loop in some code, or about a record's class. */
  record Lesson(Object subject, int header, Fact fact) {}

  enum Fact {
    DOES_NOT_UNROLL,
    CHANGES_OBJECTS,
    CANNOT_BE_CHECKED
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
    this.initialisers = new Initialisers(surroundings);
    this.lessons = lessons;
  }

  boolean knows(Lesson lesson) {
    return lessons.contains(lesson);
  }

  boolean hasRolledLoop() {
    return lessons.stream().anyMatch(lesson -> lesson.fact() == Fact.DOES_NOT_UNROLL);
  }

  Retry learn(Lesson lesson) {
    lessons.add(lesson);
    return new Retry();
  }

  /** Counts one instruction. */
  void step(Bytecode code, int position) {
    if (code.isUsers) {
      lastCode = code;
      lastPosition = position;
    }
    if (++steps > MAX_STEPS) {
      throw new Unliftable(
          "is too large: over " + MAX_STEPS + " instructions with its calls inlined");
    }
  }

  /** The last line of the user's that has been reached. */
  @Nullable String place() {
    return lastCode == null ? null : lastCode.place(lastPosition);
  }

  int steps() {
    return steps;
  }

  Symbol.Allocated allocate(State state, Class<?> type, List<Symbol> parts) {
    Symbol.Allocated object = new Symbol.Allocated(type, allocations++);
    state.heap.put(object, parts);
    longestArray = Math.max(longestArray, type.isArray() ? parts.size() : 0);
    return object;
  }

  /** Of those that live in registers. */
  int longestArray() {
    return longestArray;
  }

  int allocations() {
    return allocations;
  }
}
