package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.loop.Variation;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** What some instructions ask of the vector unit. Those that are scalar ask nothing. */
public final class VectorNeeds {
  private final Set<ScalarType> types = EnumSet.noneOf(ScalarType.class);
  private boolean isPossible = true;
  private int weight;

  /** Those of a whole function. */
  public static VectorNeeds of(Variation variation) {
    VectorNeeds needs = new VectorNeeds();
    // What a loop gathers from the same places in each pass has been moved before it.
    needs.addAll(variation, variation.function().loops());
    needs.types.addAll(variation.function().resultTypes());
    return needs;
  }

  /** Those of a function whose arguments all vary. */
  public static VectorNeeds of(ScalarFunction function) {
    return of(allVarying(function));
  }

  /** Adds those of one instruction. */
  public VectorNeeds add(Variation variation, int position) {
    add(variation, position, false);
    return this;
  }

  public VectorNeeds add(ScalarType type) {
    types.add(type);
    return this;
  }

  /** Whether each has a vector form, whatever its length. */
  public boolean isPossible() {
    return isPossible;
  }

  /** Whether they work on masks alone. */
  public boolean isLogic() {
    return types.equals(Set.of(ScalarType.BOOL));
  }

  /** The vector operations that they become. */
  public int weight() {
    return weight;
  }

  /** The lanes in each of their vectors, or 1 if they can have none in one method. */
  public int lanes() {
    return isPossible && weight <= Tuning.MOST_VECTOR_WEIGHT ? Simd.lanesOf(types) : 1;
  }

  private static Variation allVarying(ScalarFunction function) {
    return new Variation(
        function, Collections.nCopies(function.parameters().size(), Variation.Kind.VARYING), false);
  }

  private void addAll(Variation variation, boolean mayGather) {
    for (int i = 0; i < variation.function().instructions().size(); i++) {
      add(variation, i, mayGather);
    }
  }

  private void add(Variation variation, int position, boolean mayGather) {
    ScalarFunction function = variation.function();
    Instruction instruction = function.instruction(position);
    Operation operation = instruction.operation();
    if (operation instanceof Operation.Load) {
      // With no loop, a scalar stage gathers sooner than a vector is taken apart.
      isPossible &=
          function.instruction(instruction.input(1)).type() == ScalarType.I64
              && (mayGather || variation.at(instruction.input(1)) != Variation.Kind.VARYING);
    }
    if (variation.at(position) != Variation.Kind.VARYING) {
      return;
    }
    types.add(instruction.type());
    switch (operation) {
      case Operation.Loop loop -> {
        Variation body = variation.inLoop(position);
        addAll(body, true);
        weight += body.ofParameter(0).isScalar() ? 0 : loop.stateCount();
      }
      case Operation.Call(Routine routine) -> addAll(allVarying(routine.function()), mayGather);
      case Operation.Load _ -> weight++;
      case Operation.Guarded _ -> {
        isPossible = false;
        weight++;
      }
      case Primitive primitive -> {
        ScalarType operand = function.instruction(instruction.inputs().getLast()).type();
        types.add(operand);
        isPossible &= Simd.has(primitive, operand, instruction.type());
        weight++;
      }
      default -> {}
    }
  }
}
