package dev.fuselage.internal.cpu.unplanned;

import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The body for all parts of one {@link Key}: its decided tests are gone, and its linear accesses
 * are operands, or else take their places from operands.
 */
final class Specialisation {
  final LoopBody body;

  /** Where each operand comes from. */
  final List<Source> sources = new ArrayList<>();

  /** What an operand is. */
  enum Kind {
    /** One of the loop's indices. */
    INDEX,
    SCALAR,
    /** The elements that an access reaches. */
    ELEMENT,
    /** The index in its array of an access that stays in the function. */
    PLACE
  }

  /** An operand, with the number of its axis, scalar or access. */
  record Source(Kind kind, int number) {}

  /** All that the function depends on. */
  static final class Key {
    private final BitSet outcomes;
    private final int[] leaders;
    private final BitSet memory = new BitSet();

    Key(Part part) {
      this.outcomes = part.facts.outcomes();
      this.leaders = Streams.leaders(part);
      for (int access = 0; access < leaders.length; access++) {
        memory.set(access, part.isInArray(access));
      }
      for (int table = 0; table < part.key.tableCount(); table++) {
        memory.set(leaders.length + table, part.key.isChanging(table));
      }
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key that
          && outcomes.equals(that.outcomes)
          && Arrays.equals(leaders, that.leaders)
          && memory.equals(that.memory);
    }

    @Override
    public int hashCode() {
      return 31 * outcomes.hashCode() + Arrays.hashCode(leaders);
    }
  }

  Specialisation(Part part, Key key) {
    BitSet changing =
        key.memory.get(key.leaders.length, key.leaders.length + part.key.tableCount());
    Builder builder = new Builder(part, key.leaders);
    LoopBody streamed = new LoopBody(builder.build(), 0, changing);
    // An early stage might store over an element that a later one reads.
    if (builder.stored.size() > 1 && builder.readsWhatItStores() && !streamed.isLight()) {
      int[] leaders = key.leaders.clone();
      Arrays.setAll(
          leaders, access -> changing.get(part.table(access)) ? Streams.NONE : leaders[access]);
      builder = new Builder(part, leaders);
      streamed = new LoopBody(builder.build(), 0, changing);
    }
    this.body = streamed;
    sources.addAll(builder.used);
  }

  /** Whether its parts have nothing to do, as the edges of many a stencil have not. */
  boolean isEmpty() {
    return body.resultCount() == 0 && !body.function.hasEffect();
  }

  private static final class Builder {
    private final Part part;
    private final int[] leaders;
    private final FunctionBuilder builder = new FunctionBuilder();
    private final List<Source> parameters = new ArrayList<>();
    private final List<Source> used = new ArrayList<>();

    /** By leader, what each streamed element holds at this point of the function. */
    private final Map<Integer, Value> elements = new HashMap<>();

    private final Map<Integer, Value> stored = new LinkedHashMap<>();

    Builder(Part part, int[] leaders) {
      this.part = part;
      this.leaders = leaders;
    }

    ScalarFunction build() {
      int rank = part.body.rank;
      List<Value> arguments = new ArrayList<>();
      for (ScalarType type : part.body.function.parameters()) {
        int index = arguments.size();
        arguments.add(
            parameter(
                type,
                index < rank
                    ? new Source(Kind.INDEX, index)
                    : new Source(Kind.SCALAR, index - rank)));
      }
      part.facts.copy(builder, arguments, this::replace);
      ScalarFunction function = builder.build(List.copyOf(stored.values()));
      function.usedParameters().stream().forEach(index -> used.add(parameters.get(index)));
      stored.keySet().forEach(leader -> used.add(new Source(Kind.ELEMENT, leader)));
      return function.withoutUnusedParameters();
    }

    boolean readsWhatItStores() {
      return new HashSet<>(used).size() < used.size();
    }

    private @Nullable Value replace(int position, List<Value> inputs) {
      int access = Arrays.binarySearch(part.body.accesses, position);
      Instruction instruction = part.instruction(access);
      int leader = leaders[access];
      if (leader != Streams.NONE) {
        if (instruction.writes()) {
          stored.put(leader, inputs.getLast());
          elements.put(leader, inputs.getLast());
        }
        return elements.computeIfAbsent(
            leader, _ -> parameter(instruction.type(), new Source(Kind.ELEMENT, leader)));
      }
      if (!part.isInArray(access)) {
        return null;
      }
      // The JIT can drop the check of an int index.
      List<Value> placed = new ArrayList<>(inputs);
      placed.set(1, parameter(ScalarType.I32, new Source(Kind.PLACE, access)));
      return builder.copy(instruction, placed, builder.constant(true), table -> table);
    }

    private Value parameter(ScalarType type, Source source) {
      parameters.add(source);
      return builder.parameter(type);
    }
  }
}
