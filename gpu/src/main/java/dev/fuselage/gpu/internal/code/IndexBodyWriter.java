package dev.fuselage.gpu.internal.code;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Writes a {@link IndexBody} as a C function: where its operands lie, their loads, and its stores.
 */
final class IndexBodyWriter {
  private final KernelWriter kernel;
  private final Producer producer;
  private final Nest nest;
  private final List<Input> inputs;
  private final List<Access> outputs = new ArrayList<>();

  /** Each is passed once, so that the compiler sees which divisions repeat. */
  private final Map<Integer, String> extents = new HashMap<>();

  IndexBodyWriter(KernelWriter kernel, IndexBody body) {
    this.kernel = kernel;
    this.producer = body.producer();
    this.nest = body.nest();
    this.inputs = nest.operands().subList(0, producer.inputs().size());
    nest.operands().stream().skip(inputs.size()).forEach(output -> outputs.add((Access) output));
  }

  /** The function for one index. Where a check fails it stores nothing, and returns zeros. */
  String definition(String name) {
    int given = producer.function().parameters().size() - inputs.size();
    boolean returns = producer.function().results().size() > outputs.size();
    FunctionWriter function =
        new FunctionWriter(kernel, returns ? "Tuple none = {0}; return none;" : "return;");
    List<String> index = index(function, "line");
    List<String> arguments = new ArrayList<>(KernelWriter.fields("given", given));
    inputs.forEach(input -> arguments.add(function.let(input.type(), read(input, index))));
    List<String> results = function.inline(producer.function(), arguments, producer.tables());
    for (int i = 0; i < outputs.size(); i++) {
      function.line(write(outputs.get(i), index, results.get(i)));
    }
    if (returns) {
      function.line(
          "return "
              + function.let(
                  "Tuple", KernelWriter.braces(results.subList(outputs.size(), results.size())))
              + ";");
    }
    return function.definition(
        "FUNCTION %s %s(CONTEXT, Index line, Index step%s)"
            .formatted(returns ? "Tuple" : "void", name, given > 0 ? ", Tuple given" : ""));
  }

  List<Input> inputs() {
    return inputs;
  }

  List<Access> outputs() {
    return outputs;
  }

  /** Splits the line and the step into a position on each axis. */
  List<String> index(FunctionWriter function, String line) {
    String[] positions = new String[nest.rank()];
    for (boolean folded : new boolean[] {false, true}) {
      int[] axes =
          IntStream.range(0, nest.rank()).filter(axis -> nest.isFolded(axis) == folded).toArray();
      String rest = folded ? "step" : line;
      for (int i = axes.length - 1; i > 0; i--) {
        String extent =
            extents.computeIfAbsent(
                axes[i], axis -> "(Index) " + kernel.number(nest.space().extent(axis)));
        positions[axes[i]] = function.let("Index", rest + " % " + extent);
        rest = function.let("Index", rest + " / " + extent);
      }
      if (axes.length > 0) {
        positions[axes[0]] = rest;
      }
    }
    return List.of(positions);
  }

  String read(Input input, List<String> index) {
    return switch (input) {
      case Input.Scalar(ScalarType type, long bits) ->
          Expressions.fromBits(type, kernel.number(bits));
      case Input.Position(Layout layout) -> place(kernel.number(layout.offset()), layout, 1, index);
      case Access access ->
          FunctionWriter.load(
              access.type(),
              kernel.buffer(access.slot()),
              offset(access, index),
              isAligned(access));
    };
  }

  String write(Access output, List<String> index, String value) {
    return FunctionWriter.store(
        output.type(),
        kernel.buffer(output.slot()),
        offset(output, index),
        isAligned(output),
        value);
  }

  String offset(Access access, List<String> index) {
    return place(kernel.start(access), access.layout(), access.type().byteSize(), index);
  }

  private String place(String start, Layout layout, long unit, List<String> index) {
    StringBuilder sum = new StringBuilder("(" + start);
    for (int axis = 0; axis < layout.rank(); axis++) {
      long stride = layout.stride(axis);
      if (stride != 0) {
        sum.append(" + (i64) ")
            .append(index.get(axis))
            .append(" * ")
            .append(stride == unit ? Long.toString(unit) : kernel.number(stride));
      }
    }
    return sum.append(')').toString();
  }

  private boolean isAligned(Access access) {
    return kernel.inBuffer(access).isAligned(access.type().byteSize());
  }
}
