package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.loop.LoopRotation;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/** Replaces some of a function's instructions, in the bodies of its loops too. */
final class Rewriting {
  private Rewriting() {}

  /** What to replace, and with what. */
  interface Rule {
    boolean matches(ScalarFunction function, Instruction instruction);

    Value replace(Instruction instruction, List<Value> inputs);
  }

  /** A function with the same results, of which more has a vector form on this machine. */
  static ScalarFunction forVectors(ScalarFunction function) {
    // Divisions first, because they are done by conversions.
    return Simd.bitSize() == 0
        ? function
        : apply(
            new WideConversions(),
            apply(
                new IntegerDivision(),
                apply(new UnwieldyRoutines(), LoopRotation.apply(function))));
  }

  static ScalarFunction apply(Rule rule, ScalarFunction function) {
    if (!matchesAny(rule, function)) {
      return function;
    }
    return function.replacingEach(
        (f, instruction, inputs) ->
            switch (instruction.operation()) {
              case Operation.Loop(ScalarFunction body) ->
                  f.copy(
                      new Instruction(
                          new Operation.Loop(apply(rule, body)), instruction.type(), List.of()),
                      inputs,
                      f.constant(true),
                      table -> table);
              default ->
                  rule.matches(function, instruction)
                      ? rule.replace(instruction, inputs)
                      : f.copy(instruction, inputs, f.constant(true), table -> table);
            });
  }

  private static boolean matchesAny(Rule rule, ScalarFunction function) {
    for (Instruction instruction : function.instructions()) {
      if (instruction.operation() instanceof Operation.Loop(ScalarFunction body)
          ? matchesAny(rule, body)
          : rule.matches(function, instruction)) {
        return true;
      }
    }
    return false;
  }
}
