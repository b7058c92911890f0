package dev.fuselage.internal.transform;

import dev.fuselage.internal.derivative.Activity;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * What a map does with the bits of varying floats. They may leave one map as integers and come into
 * another, where a float that is made from them would have a derivative of zero by mistake.
 */
final class FloatBits {
  private final ScalarFunction function;
  private final Activity activity;

  /** The reads are floats that vary, or integers that hold such bits. */
  FloatBits(Definition.Map map, BitSet reads) {
    int operands = map.operands().size();
    this.function = map.function();
    this.activity =
        Activity.of(
            function, reads.get(0, operands), reads.get(operands, operands + map.tables().size()));
  }

  boolean reachIntegers() {
    return varyingResults(false).findAny().isPresent();
  }

  boolean reachFloats() {
    return varyingResults(true).findAny().isPresent();
  }

  /** Throws if they reach floats. */
  void requireNoFloats() {
    varyingResults(true).forEach(activity::requireRule);
  }

  private IntStream varyingResults(boolean areFloats) {
    return IntStream.range(0, function.results().size())
        .filter(i -> function.resultTypes().get(i).isFloat() == areFloats && activity.varies(i));
  }
}
