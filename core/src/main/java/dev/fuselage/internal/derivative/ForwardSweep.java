package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a function with the tangents of its values, in any number of directions at once. Loops
 * carry the tangents in their state. What the function adds to a table is replaced by its tangent.
 *
 * @param tangentTables the number of each table's tangent, which has the same strides
 */
record ForwardSweep(ChainRule chain, IntUnaryOperator tangentTables, LoadSource loads) {
  /** For tangents that are not masked, of parameters alone. */
  static final ForwardSweep PLAIN = new ForwardSweep(new ChainRule(false), same -> same);

  /** Loads each tangent from its table. */
  ForwardSweep(ChainRule chain, IntUnaryOperator tangentTables) {
    this(
        chain,
        tangentTables,
        (table, guard, type, offset) ->
            guard.builder().load(guard, tangentTables.applyAsInt(table), type, offset));
  }

  /** One direction: what varies along it, and the tangent of each parameter. */
  record Direction(Activity activity, List<@Nullable Differential> tangents) {}

  /** A loop's final state, and for each direction its tangents, numbered as the body's results. */
  record LoopEnd(List<Value> state, List<List<@Nullable Differential>> tangents) {}

  /** Fills in the primals, and gives the tangents of the results in each direction. */
  List<List<@Nullable Differential>> through(Primals primals, List<Direction> directions) {
    ScalarFunction function = directions.getFirst().activity().function();
    Map<Integer, Integer> maskedFactors = MaskedProducts.factorsIn(function);
    List<Track> tracks =
        directions.stream().map(direction -> new Track(direction, primals, maskedFactors)).toList();
    for (int position = 0; position < function.instructions().size(); position++) {
      Instruction instruction = function.instruction(position);
      if (instruction.operation() instanceof Operation.Loop) {
        int loop = position;
        LoopEnd end =
            loop(
                primals.inputsOf(instruction),
                tracks.stream().map(track -> track.intoLoop(loop)).toList());
        primals.replaceLoop(end.state());
        for (int i = 0; i < tracks.size(); i++) {
          tracks.get(i).loopEnds.put(position, end.tangents().get(i));
        }
      } else if (instruction.writes()) {
        primals.skip();
      } else {
        primals.repeat();
      }
      tracks.forEach(track -> track.follow(instruction));
    }
    return tracks.stream().map(track -> track.tangentsAt(function.results())).toList();
  }

  /** Builds a loop from its inputs. The directions are those of its body, at the first pass. */
  LoopEnd loop(List<Value> inputs, List<Direction> directions) {
    FunctionBuilder builder = inputs.getFirst().builder();
    ScalarFunction body = directions.getFirst().activity().function();
    int places = body.results().size();
    List<Value> initial = new ArrayList<>(inputs.subList(1, places));
    List<Carrier> carriers = new ArrayList<>();
    for (Direction direction : directions) {
      carriers.add(new Carrier(builder, direction.activity(), places));
      initial.addAll(carriers.getLast().pack(direction.tangents()));
    }
    List<Value> last =
        builder.loop(
            inputs.getFirst(),
            initial,
            (active, state) -> {
              Iterator<Value> carried = state.listIterator(places - 1);
              List<Direction> pass = new ArrayList<>();
              for (Direction direction : directions) {
                List<@Nullable Differential> tangents = carriers.get(pass.size()).unpack(carried);
                tangents.addAll(direction.tangents().subList(places, inputs.size()));
                pass.add(new Direction(direction.activity(), tangents));
              }
              Primals primals =
                  new Primals(builder, body, Passes.arguments(body, inputs, active, state));
              List<List<@Nullable Differential>> tangents = through(primals, pass);
              List<Value> next = new ArrayList<>(primals.results().subList(1, places));
              for (int i = 0; i < carriers.size(); i++) {
                next.addAll(carriers.get(i).pack(tangents.get(i)));
              }
              return new FunctionBuilder.Next(primals.results().getFirst(), next);
            });
    Iterator<Value> carried = last.listIterator(places - 1);
    return new LoopEnd(
        last.subList(0, places - 1),
        carriers.stream().map(carrier -> carrier.unpack(carried)).toList());
  }

  /** The tangents so far in one direction. */
  private final class Track {
    final Map<Integer, List<@Nullable Differential>> loopEnds = new HashMap<>();
    private final List<@Nullable Differential> tangents = new ArrayList<>();
    private final Direction direction;
    private final Primals primals;
    private final Map<Integer, Integer> maskedFactors;

    Track(Direction direction, Primals primals, Map<Integer, Integer> maskedFactors) {
      this.direction = direction;
      this.primals = primals;
      this.maskedFactors = maskedFactors;
    }

    List<@Nullable Differential> tangentsAt(List<Integer> positions) {
      List<@Nullable Differential> picked = new ArrayList<>();
      positions.forEach(position -> picked.add(tangents.get(position)));
      return picked;
    }

    Direction intoLoop(int position) {
      Activity activity = direction.activity();
      return new Direction(
          activity.bodyAt(position),
          tangentsAt(activity.function().instruction(position).inputs()));
    }

    void follow(Instruction instruction) {
      if (instruction.operation() instanceof Operation.Atomic(int table, AtomicUpdate update)
          && tangents.get(instruction.input(2)) instanceof Differential term) {
        Value guard = primals.at(instruction.input(0)).and(term.taken());
        Value offset = primals.at(instruction.input(1));
        primals
            .builder()
            .atomic(guard, tangentTables.applyAsInt(table), offset, update, term.raw());
      }
      tangents.add(direction.activity().isActive(tangents.size()) ? tangentOf(instruction) : null);
    }

    private @Nullable Differential tangentOf(Instruction instruction) {
      List<Value> inputs = primals.inputsOf(instruction);
      List<@Nullable Differential> given = tangentsAt(instruction.inputs());
      return switch (instruction.operation()) {
        case Operation.Parameter(int index) -> direction.tangents().get(index);
        case Operation.LoopResult(int index) ->
            Objects.requireNonNull(loopEnds.get(instruction.input(0))).get(1 + index);
        case Operation.Load(int table) ->
            Differential.of(loads.tangent(table, inputs.get(0), instruction.type(), inputs.get(1)));
        case Primitive.SELECT -> Differential.choice(inputs.get(0), given.get(1), given.get(2));
        default -> {
          Differential total = null;
          for (int which = 0; which < given.size(); which++) {
            if (given.get(which) instanceof Differential tangent) {
              total = Differential.sum(total, term(instruction, inputs, which, tangent));
            }
          }
          yield total;
        }
      };
    }

    private @Nullable Differential term(
        Instruction instruction, List<Value> inputs, int which, Differential tangent) {
      int position = tangents.size();
      Differential term =
          chain.across(
              instruction, inputs, primals.at(position), which, tangent.of(instruction.type()));
      return term != null
              && maskedFactors.get(position) instanceof Integer factor
              && factor != instruction.input(which)
          ? term.scaledTo(MaskedProducts.zeroWith(primals.at(factor), term.raw()))
          : term;
    }
  }
}
