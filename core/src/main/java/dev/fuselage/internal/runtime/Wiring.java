package dev.fuselage.internal.runtime;

import dev.fuselage.internal.memory.Memo;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Functions, and where each gets its arguments. This is all of a middling expression's plan: it
 * knows no scalar, offset, stride or length, so one fused function serves every value of those.
 */
final class Wiring {
  private static final Memo<Wiring, ScalarFunction> KNOWN = new Memo<>(2048);

  private final List<ScalarFunction> steps = new ArrayList<>();

  /** For each step: its sources, and then the number of its first table. */
  private int[] wires = new int[16];

  private int wireCount;
  private int valueCount;

  int stepCount() {
    return steps.size();
  }

  /**
   * Appends a step, and gives the source that is its first result; the others count down from it.
   *
   * @param sources for each parameter, an earlier result or else the number of an input. Inputs are
   *     numbered from 0, with no gaps.
   */
  int add(ScalarFunction function, int[] sources, int firstTable) {
    if (wireCount + sources.length >= wires.length) {
      wires = Arrays.copyOf(wires, 2 * (wireCount + sources.length));
    }
    System.arraycopy(sources, 0, wires, wireCount, sources.length);
    wireCount += sources.length;
    wires[wireCount++] = firstTable;
    steps.add(function);
    int first = ~valueCount;
    valueCount += function.results().size();
    return first;
  }

  /** The function from the inputs to the last step's results. No step may be added afterwards. */
  ScalarFunction fuse(int inputCount) {
    if (steps.size() == 1 && inputCount == wireCount - 1) {
      return steps.getFirst();
    }
    return KNOWN.get(this, () -> build(inputCount));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Wiring that
        && Arrays.equals(wires, 0, wireCount, that.wires, 0, that.wireCount)
        && steps.equals(that.steps);
  }

  @Override
  public int hashCode() {
    int hash = steps.hashCode();
    for (int i = 0; i < wireCount; i++) {
      hash = 31 * hash + wires[i];
    }
    return hash;
  }

  private ScalarFunction build(int inputCount) {
    FunctionBuilder builder = FunctionBuilder.inlining();
    List<Value> inputs = builder.parameters(inputTypes(inputCount));
    List<Value> values = new ArrayList<>();
    List<Value> results = List.of();
    int wire = 0;
    for (ScalarFunction step : steps) {
      List<Value> arguments = new ArrayList<>();
      while (arguments.size() < step.parameters().size()) {
        int source = wires[wire++];
        arguments.add(source >= 0 ? inputs.get(source) : values.get(~source));
      }
      int firstTable = wires[wire++];
      results = builder.inline(step, arguments, builder.constant(true), own -> firstTable + own);
      values.addAll(results);
    }
    return builder.build(results);
  }

  private List<ScalarType> inputTypes(int count) {
    ScalarType[] types = new ScalarType[count];
    int wire = 0;
    for (ScalarFunction step : steps) {
      for (ScalarType type : step.parameters()) {
        int source = wires[wire++];
        if (source >= 0) {
          types[source] = type;
        }
      }
      wire++;
    }
    return List.of(types);
  }
}
