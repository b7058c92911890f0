package dev.fuselage.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How each value of a function differs between the lanes of a vector.
 *
 * <p>What does not differ is computed once, in scalar code. That is what lets a lambda's inner loop
 * keep a scalar counter, and read {@code x[j]} with one load and one check for all its lanes.
 */
public final class Variation {
  /** From the least variation to the most. */
  public enum Kind {
    /** The same in every lane, and in every pass of the loops around it. */
    FIXED,
    /** The same in every lane. */
    UNIFORM,
    /** An integer that grows by one amount from each lane to the next. */
    RAMP,
    VARYING;

    public boolean isScalar() {
      return this == FIXED || this == UNIFORM;
    }

    Kind or(Kind other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  private final ScalarFunction function;
  private final List<Kind> parameters;
  private final boolean speculates;
  private final Kind[] kinds;
  private final Map<Integer, Variation> bodies = new HashMap<>();

  /**
   * The variation of a function whose parameters have these kinds.
   *
   * @param speculates whether to assume that no vector straddles a bound, nor the end of a type's
   *     range. Then a ramp's bounds check is uniform. Code must check the assumption as it runs.
   */
  public Variation(ScalarFunction function, List<Kind> parameters, boolean speculates) {
    this.function = function;
    this.parameters = List.copyOf(parameters);
    this.speculates = speculates;
    this.kinds = new Kind[function.instructions().size()];
    for (int i = 0; i < kinds.length; i++) {
      kinds[i] = derive(i, function.instruction(i));
    }
  }

  /** That of a nest's function, which speculates if it has tables to index. */
  public static Variation of(LoopNest nest) {
    List<Kind> parameters = new ArrayList<>();
    for (int index = 0; index < nest.function().parameters().size(); index++) {
      Stepping stepping = nest.operands().get(nest.operandOfParameter(index));
      parameters.add(
          stepping.perLane() == 0 && index < nest.inputCount()
              ? Kind.FIXED
              : stepping.isPosition() ? Kind.RAMP : Kind.VARYING);
    }
    return new Variation(nest.function(), parameters, nest.function().usesTables());
  }

  public ScalarFunction function() {
    return function;
  }

  public Kind ofParameter(int index) {
    return parameters.get(index);
  }

  public Kind at(int position) {
    return kinds[position];
  }

  /** That of the body of the loop at a position, whose first parameters are its state. */
  public Variation inLoop(int position) {
    return requireNonNull(bodies.get(position));
  }

  private Kind derive(int position, Instruction instruction) {
    return switch (instruction.operation()) {
      case Operation.Parameter(int index) -> parameters.get(index);
      case Operation.Constant _ -> Kind.FIXED;
      case Operation.LoopResult(int index) ->
          bodies.get(instruction.input(0)) instanceof Variation body
              ? body.ofParameter(1 + index)
              : Kind.VARYING;
      case Operation.Loop loop -> {
        bodies.put(position, settle(position, loop));
        yield Kind.VARYING;
      }
      // Vector code leaves a lane that fails or is rare to scalar code, so these have no value.
      case Operation.Fail _, Operation.RareCall _ -> Kind.UNIFORM;
      case Operation.Load _ ->
          instruction.inputs().size() == 2 && kinds[instruction.input(1)].isScalar()
              ? kinds[instruction.input(1)]
              : Kind.VARYING;
      case Operation.Guarded _ -> Kind.VARYING;
      case Primitive primitive when widest(instruction) == Kind.RAMP ->
          ofRamps(primitive, instruction);
      default -> widest(instruction).isScalar() ? widest(instruction) : Kind.VARYING;
    };
  }

  private Kind widest(Instruction instruction) {
    Kind widest = Kind.FIXED;
    for (int input : instruction.inputs()) {
      widest = widest.or(kinds[input]);
    }
    return widest;
  }

  private Kind ofRamps(Primitive primitive, Instruction instruction) {
    Kind first = kinds[instruction.input(0)];
    Kind last = kinds[instruction.inputs().getLast()];
    ScalarType type = instruction.type();
    if (primitive == Primitive.LESS || primitive == Primitive.LESS_EQUAL) {
      // A bound that moves with an inner loop would be straddled by every vector in turn.
      return speculates && (first == Kind.FIXED || last == Kind.FIXED)
          ? Kind.UNIFORM
          : Kind.VARYING;
    }
    boolean isRamp =
        switch (primitive) {
          case ADD, SUB, NEG, SELECT -> true;
          case MUL -> first.isScalar() || last.isScalar();
          case SHIFT_LEFT -> last.isScalar();
          case CONVERT ->
              type.isInteger()
                  && type.byteSize() >= Integer.BYTES
                  && (speculates
                      || type.byteSize()
                          <= function.instruction(instruction.input(0)).type().byteSize());
          default -> false;
        };
    return isRamp ? Kind.RAMP : Kind.VARYING;
  }

  /** Starts from the kinds of the loop's inputs, and raises its state's until a pass keeps them. */
  private Variation settle(int position, Operation.Loop loop) {
    List<Kind> inputs = new ArrayList<>();
    for (int input : function.instruction(position).inputs()) {
      inputs.add(inputs.size() <= loop.stateCount() ? kinds[input].or(Kind.UNIFORM) : kinds[input]);
    }
    while (true) {
      Variation body = new Variation(loop.body(), inputs, speculates);
      for (int i = 0; i <= loop.stateCount(); i++) {
        // Lanes that leave at different times take different values with them.
        boolean diverges =
            i > 0 && !inputs.getFirst().isScalar() && function.loopResultsOf(position).get(i - 1);
        inputs.set(
            i, diverges ? Kind.VARYING : inputs.get(i).or(body.at(loop.body().results().get(i))));
      }
      if (inputs.equals(body.parameters)) {
        return body;
      }
    }
  }
}
