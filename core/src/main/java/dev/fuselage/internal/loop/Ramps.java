package dev.fuselage.internal.loop;

import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a nest's function for vectors, with each ramp as two scalars: its first lane and its
 * slope. Index arithmetic and bounds checks then cost one scalar operation for all the lanes, and a
 * load along a ramp takes the slope as a third input.
 *
 * <p>A position parameter stands for its first lane. Further parameters follow the function's own:
 * the number of each lane, the number of the last, and the slope of each position.
 */
public final class Ramps {
  /** Vector code hands a vector that fails to scalar code, which makes no such assumption. */
  private static final Failure STRADDLES =
      _ -> new IllegalStateException("a vector straddles a bound");

  private final FunctionBuilder builder = new FunctionBuilder();
  private final List<Value> given;
  private final Value lane;
  private final Value lastLane;

  /** A value; for any but a ramp, {@code first} is all of it. */
  private record Lowered(Value first, @Nullable Value slope) {
    Value slopeOrZero() {
      return slope != null ? slope : first.like(0);
    }
  }

  private Ramps(ScalarFunction function) {
    this.given = builder.parameters(function.parameters());
    this.lane = builder.parameter(ScalarType.I64);
    this.lastLane = builder.parameter(ScalarType.I64);
  }

  /** The rewritten function, in which every value is scalar or varying. */
  public static Variation lower(LoopNest nest) {
    Variation variation = Variation.of(nest);
    Ramps ramps = new Ramps(nest.function());
    List<Lowered> arguments = new ArrayList<>();
    List<Variation.Kind> kinds = new ArrayList<>();
    List<Variation.Kind> further =
        new ArrayList<>(List.of(Variation.Kind.VARYING, Variation.Kind.FIXED));
    for (Value parameter : ramps.given) {
      Variation.Kind kind = variation.ofParameter(kinds.size());
      boolean isRamp = kind == Variation.Kind.RAMP;
      arguments.add(
          new Lowered(parameter, isRamp ? ramps.builder.parameter(parameter.type()) : null));
      kinds.add(isRamp ? Variation.Kind.UNIFORM : kind);
      if (isRamp) {
        further.add(Variation.Kind.FIXED);
      }
    }
    List<Value> results = ramps.whole(ramps.apply(variation, arguments));
    return new Variation(ramps.builder.build(results), Lists.concat(kinds, further), false);
  }

  private List<Lowered> apply(Variation variation, List<Lowered> arguments) {
    ScalarFunction function = variation.function();
    List<Lowered> values = new ArrayList<>();
    Map<Integer, List<Lowered>> states = new HashMap<>();
    for (Instruction instruction : function.instructions()) {
      int position = values.size();
      List<Lowered> inputs = instruction.inputs().stream().map(values::get).toList();
      Operation operation = instruction.operation();
      if (operation instanceof Operation.Parameter(int index)) {
        values.add(arguments.get(index));
      } else if (operation instanceof Operation.Loop loop) {
        states.put(position, loop(variation.inLoop(position), loop.stateCount(), inputs));
        values.add(inputs.getFirst());
      } else if (operation instanceof Operation.LoopResult(int index)
          && states.get(instruction.input(0)) instanceof List<Lowered> state) {
        values.add(state.get(index));
      } else {
        values.add(compute(instruction, variation.at(position), inputs));
      }
    }
    return function.results().stream().map(values::get).toList();
  }

  private Lowered compute(Instruction instruction, Variation.Kind kind, List<Lowered> inputs) {
    boolean takesRamp = inputs.stream().anyMatch(input -> input.slope != null);
    if (takesRamp && kind == Variation.Kind.RAMP) {
      return ramp(instruction, inputs);
    }
    if (takesRamp && kind.isScalar() && instruction.operation() instanceof Primitive) {
      Value first = copy(instruction, inputs.stream().map(Lowered::first).toList());
      abandonIf(first.ne(copy(instruction, inputs.stream().map(this::last).toList())));
      return new Lowered(first, null);
    }
    if (instruction.operation() instanceof Operation.Load load) {
      // Vector code reads nothing outside a table, and no table that changes.
      Lowered offset = inputs.get(1);
      List<Value> place =
          offset.slope == null ? List.of(offset.first) : List.of(offset.first, offset.slope);
      return new Lowered(
          builder.speculate(
              load, instruction.type(), Lists.concat(List.of(builder.constant(true)), place)),
          null);
    }
    // Only scalar code reports a failure, so here it needs no details.
    List<Lowered> used =
        instruction.operation() instanceof Operation.Fail ? inputs.subList(0, 1) : inputs;
    return new Lowered(copy(instruction, whole(used)), null);
  }

  private Lowered ramp(Instruction instruction, List<Lowered> inputs) {
    Lowered a = inputs.getFirst();
    Lowered b = inputs.getLast();
    Value slope =
        switch ((Primitive) instruction.operation()) {
          case MUL -> a.slope != null ? a.slope.mul(b.first) : b.slopeOrZero().mul(a.first);
          case SHIFT_LEFT -> a.slopeOrZero().shiftLeft(b.first);
          case SELECT -> a.first.select(inputs.get(1).slopeOrZero(), b.slopeOrZero());
          case CONVERT -> {
            if (instruction.type().byteSize() > a.first.type().byteSize()) {
              last(a);
            }
            yield a.slopeOrZero().bits().to(instruction.type());
          }
          default -> copy(instruction, inputs.stream().map(Lowered::slopeOrZero).toList());
        };
    return new Lowered(copy(instruction, inputs.stream().map(Lowered::first).toList()), slope);
  }

  /** The last lane, with a check that the lanes reach it without wrapping round. */
  private Value last(Lowered value) {
    if (value.slope == null) {
      return value.first;
    }
    ScalarType type = value.first.type();
    Value slope = value.slope.bits();
    long steepest = 1L << (type.bitSize() - 12);
    Value last = value.first.add(value.slope.mul(lastLane.to(type)));
    abandonIf(slope.add(steepest).to(type.unsigned()).gt(2 * steepest));
    abandonIf(last.lt(value.first).ne(slope.lt(0)));
    return last;
  }

  private void abandonIf(Value straddles) {
    builder.speculate(new Operation.Fail(STRADDLES), ScalarType.BOOL, List.of(straddles));
  }

  private List<Lowered> loop(Variation body, int stateCount, List<Lowered> inputs) {
    List<Lowered> invariants = inputs.subList(1 + stateCount, inputs.size());
    List<Value> last =
        builder.loop(
            inputs.getFirst().first,
            toState(body, inputs.subList(1, 1 + stateCount)),
            (active, state) -> {
              List<Lowered> arguments = Lists.concat(fromState(body, state), invariants);
              arguments.addFirst(new Lowered(active, null));
              List<Lowered> next = apply(body, arguments);
              return new FunctionBuilder.Next(
                  next.getFirst().first, toState(body, next.subList(1, next.size())));
            });
    return fromState(body, last);
  }

  private List<Value> toState(Variation body, List<Lowered> values) {
    List<Value> state = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Lowered value = values.get(i);
      state.addAll(
          body.ofParameter(1 + i) == Variation.Kind.RAMP
              ? List.of(value.first, value.slopeOrZero())
              : whole(List.of(value)));
    }
    return state;
  }

  private static List<Lowered> fromState(Variation body, List<Value> state) {
    List<Lowered> values = new ArrayList<>();
    for (Iterator<Value> next = state.iterator(); next.hasNext(); ) {
      boolean isRamp = body.ofParameter(1 + values.size()) == Variation.Kind.RAMP;
      values.add(new Lowered(next.next(), isRamp ? next.next() : null));
    }
    return values;
  }

  private List<Value> whole(List<Lowered> values) {
    List<Value> whole = new ArrayList<>();
    for (Lowered value : values) {
      whole.add(
          value.slope == null
              ? value.first
              : value.first.add(value.slope.mul(lane.to(value.first.type()))));
    }
    return whole;
  }

  private Value copy(Instruction instruction, List<Value> inputs) {
    return builder.copy(instruction, inputs, builder.constant(true), table -> table);
  }
}
