package dev.fuselage.internal.plan;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.List;

/**
 * The fused element-wise part of a kernel: a function, applied at every index of a shape.
 *
 * @param space the loop's shape, as a dense layout of one-byte elements
 * @param inputs one for each parameter; every layout has the loop's shape
 * @param tables what the function's loads and stores reach, from each layout's offset
 */
public record Producer(
    Layout space, ScalarFunction function, List<Input> inputs, List<Access> tables) {

  public long[] shape() {
    return space.shape();
  }

  /** The inputs that come from memory, then the tables. */
  public List<Access> reads() {
    List<Access> reads = new ArrayList<>();
    for (Input input : inputs) {
      if (input instanceof Access access) {
        reads.add(access);
      }
    }
    reads.addAll(tables);
    return reads;
  }
}
