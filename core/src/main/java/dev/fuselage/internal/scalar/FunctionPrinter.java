package dev.fuselage.internal.scalar;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Writes a function as text, an instruction to a line. */
final class FunctionPrinter {
  private FunctionPrinter() {}

  static String print(ScalarFunction function) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < function.instructions().size(); i++) {
      Instruction instruction = function.instruction(i);
      if (!instruction.isLeaf()) {
        text.append(
            "%s v%d = %s(%s)"
                .formatted(
                    instruction.type(),
                    i,
                    name(instruction.operation()),
                    names(function, instruction.inputs())));
        if (instruction.operation() instanceof Operation.Loop(ScalarFunction body)) {
          text.append(" {\n").append(print(body).indent(2)).append('}');
        }
        text.append('\n');
      }
    }
    return text.append("return ").append(names(function, function.results())).toString();
  }

  private static String names(ScalarFunction function, List<Integer> positions) {
    StringJoiner names = new StringJoiner(", ");
    for (int position : positions) {
      Instruction instruction = function.instruction(position);
      names.add(
          switch (instruction.operation()) {
            case Operation.Parameter(int index) -> "in" + index;
            case Operation.Constant(long bits) -> instruction.type().describe(bits);
            default -> "v" + position;
          });
    }
    return names.toString();
  }

  private static String name(Operation operation) {
    return switch (operation) {
      case Primitive primitive -> primitive.name().toLowerCase(Locale.ROOT);
      case Operation.Call(Routine routine) -> routine.name();
      case Operation.RareCall(Routine routine) -> "rarely " + routine.name();
      case Operation.Loop _ -> "loop";
      case Operation.LoopResult(int index) -> "state" + index;
      case Operation.Fail _ -> "fail";
      case Operation.Invoke _ -> "plain Java";
      case Operation.Load(int table) -> "table" + table + ".load";
      case Operation.Store(int table) -> "table" + table + ".store";
      case Operation.Atomic(int table, AtomicUpdate update) ->
          "table" + table + ".atomic_" + update.name().toLowerCase(Locale.ROOT);
      case Operation.Parameter _, Operation.Constant _ -> "";
    };
  }
}
