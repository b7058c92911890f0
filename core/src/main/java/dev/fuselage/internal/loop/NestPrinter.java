package dev.fuselage.internal.loop;

import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a nest as text. */
public final class NestPrinter {
  private final LoopNest nest;
  private final IntFunction<String> names;

  private NestPrinter(LoopNest nest, IntFunction<String> names) {
    this.nest = nest;
    this.names = names;
  }

  /** The loops at one unrolling, where {@code names} gives each operand's. */
  public static String print(LoopNest nest, Unrolling unrolling, IntFunction<String> names) {
    NestPrinter printer = new NestPrinter(nest, names);
    return "for row%s:\n  for lane%s:\n%s"
        .formatted(
            unrolling.rows() == 1 ? "" : ", " + unrolling.rows() + " at a time",
            unrolling.lanes() == 1
                ? ""
                : ", " + new Unrolling(1, unrolling.vectors(), unrolling.lanes()) + " at a time",
            printer.lane().indent(4).stripTrailing());
  }

  private String lane() {
    int parameters = nest.function().parameters().size();
    if (nest.isMap()) {
      return term();
    }
    return loads(nest.inputCount(), parameters)
        + (nest.terms() == Stepping.ANY
            ? "for term:\n"
            : "for term < " + nest.terms() + ", unrolled:\n")
        + term().indent(2)
        + IntStream.range(nest.inputCount(), parameters)
            .mapToObj(index -> place(nest.operandOfParameter(index)) + " = in" + index + "\n")
            .collect(Collectors.joining());
  }

  private String term() {
    String body = nest.function().toString();
    int lastLine = body.lastIndexOf("return ");
    StringJoiner targets =
        new StringJoiner(", ", "", " = " + body.substring(lastLine + "return ".length()));
    for (int i = 0; i < nest.function().results().size(); i++) {
      targets.add(
          i < nest.outputCount()
              ? place(nest.operandOfResult(i))
              : "in" + (nest.inputCount() + i - nest.outputCount()));
    }
    return loads(0, nest.inputCount()) + body.substring(0, lastLine) + targets.setEmptyValue("");
  }

  private String loads(int firstParameter, int endParameter) {
    StringBuilder text = new StringBuilder();
    for (int index = firstParameter; index < endParameter; index++) {
      int operand = nest.operandOfParameter(index);
      text.append("%s in%d = %s\n".formatted(nest.typeOf(operand), index, place(operand)));
    }
    return text.toString();
  }

  private String place(int operand) {
    Stepping stepping = nest.operands().get(operand);
    String index =
        (stepping.repeats() ? "0" : "row")
            + plus("lane", stepping.perLane())
            + plus("term", stepping.perTerm());
    return stepping.isPosition() ? index : names.apply(operand) + "[" + index + "]";
  }

  private static String plus(String counter, int step) {
    return switch (step) {
      case 0 -> "";
      case 1 -> " + " + counter;
      case Stepping.ANY -> " + step * " + counter;
      default -> " + " + step + " * " + counter;
    };
  }
}
