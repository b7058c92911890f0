package dev.fuselage.internal.cpu.unplanned;

import static dev.fuselage.internal.cpu.code.LoopNest.DEPTH;
import static dev.fuselage.internal.scalar.ScalarType.I32;
import static dev.fuselage.internal.scalar.ScalarType.I64;
import static java.util.Collections.nCopies;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The body, rewritten for a leg: decided tests are gone, and linear offsets come from counters.
 *
 * @param function takes the plane, the row and the lane, a {@link Call}'s numbers, a {@link Leg}'s
 *     counters, and then an element for each of {@code loads}. It gives one for each of {@code
 *     stores}.
 * @param loads the leaders of the streams that it reads
 * @param stores the leaders of those that it writes
 */
record LegFunction(ScalarFunction function, List<Integer> loads, List<Integer> stores) {
  /** The function that makes every access itself, by an int index where it can. */
  static ScalarFunction forNest(Part part) {
    int[] leaders = new int[part.body.accesses.length];
    Arrays.fill(leaders, Streams.NONE);
    return new Builder(part, leaders, I32).build().function;
  }

  /** The function that leaves the accesses with {@link Streams#leaders} to its caller. */
  static LegFunction forRows(Part part, int[] leaders) {
    return new Builder(part, leaders, I64).build();
  }

  private static final class Builder {
    private final Part part;
    private final int[] leaders;
    private final FunctionBuilder builder = new FunctionBuilder();
    private final List<Value> coordinates;
    private final List<Value> scalars;
    private final List<Value> origins;
    private final List<Value> counters;
    private final List<Integer> loads = new ArrayList<>();

    /** By leader, what each streamed element holds at this point of the function. */
    private final Map<Integer, Value> elements = new HashMap<>();

    private final Map<Integer, Value> stored = new LinkedHashMap<>();

    Builder(Part part, int[] leaders, ScalarType coordinate) {
      Body body = part.body;
      List<ScalarType> parameters = body.function.parameters();
      this.part = part;
      this.leaders = leaders;
      this.coordinates = builder.parameters(nCopies(DEPTH, coordinate));
      this.scalars = builder.parameters(parameters.subList(body.rank, parameters.size()));
      this.origins = builder.parameters(nCopies(part.key.tableCount(), I64));
      this.counters =
          builder.parameters(nCopies((body.rank + leaders.length) * Leg.PER_COUNTER, I64));
    }

    LegFunction build() {
      List<Value> arguments = new ArrayList<>();
      for (int axis = 0; axis < part.body.rank; axis++) {
        Value row = rowStart(axis, I64);
        arguments.add(axis == part.laneAxis ? row.add(lane(I64)) : row);
      }
      arguments.addAll(scalars);
      part.facts.copy(builder, arguments, this::replace);
      return new LegFunction(
          builder.build(List.copyOf(stored.values())), loads, List.copyOf(stored.keySet()));
    }

    private @Nullable Value replace(int position, List<Value> inputs) {
      int access = Arrays.binarySearch(part.body.accesses, position);
      Instruction instruction = part.instruction(access);
      int leader = leaders[access];
      if (leader != Streams.NONE) {
        if (instruction.writes()) {
          stored.put(leader, inputs.getLast());
          elements.put(leader, inputs.getLast());
        } else if (!elements.containsKey(leader)) {
          loads.add(leader);
          elements.put(leader, builder.parameter(instruction.type()));
        }
        return elements.get(leader);
      }
      if (!part.pace(access).isLinear()) {
        return null;
      }
      List<Value> placed = new ArrayList<>(inputs);
      placed.set(1, placeOf(access));
      return builder.copy(instruction, placed, builder.constant(true), table -> table);
    }

    /** An index in the table's array, for which the JIT can drop the check; or a byte offset. */
    private Value placeOf(int access) {
      Pace pace = part.pace(access);
      boolean byIndex = pace.isInArray() && coordinates.getFirst().type() == I32;
      ScalarType type = byIndex ? I32 : I64;
      int counter = part.body.rank + access;
      Value row = rowStart(counter, type);
      row = byIndex ? row.add(origins.get(part.table(access)).to(type)) : row;
      Value place =
          switch (pace) {
            case FIXED -> row;
            case CONTIGUOUS -> row.add(lane(type));
            default -> row.add(lane(type).mul(step(counter, Leg.LANES, type)));
          };
      return pace.isInArray() && !byIndex
          ? place.mul(part.instruction(access).type().byteSize())
          : place;
    }

    private Value rowStart(int counter, ScalarType type) {
      Value start = counters.get(counter * Leg.PER_COUNTER).to(type);
      for (int level = 0; level < Leg.LANES; level++) {
        start = start.add(coordinates.get(level).to(type).mul(step(counter, level, type)));
      }
      return start;
    }

    private Value step(int counter, int level, ScalarType type) {
      return counters.get(counter * Leg.PER_COUNTER + 1 + level).to(type);
    }

    private Value lane(ScalarType type) {
      return coordinates.get(Leg.LANES).to(type);
    }
  }
}
