package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.DType;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How often each number occurs in a small int64 vector. */
public final class ShortCounts {
  private static final long MOST_BINS = Threshold.MIDDLING.value();

  private ShortCounts() {}

  /** At least {@code fewestBins} counts; null if they are many, or if a number is negative. */
  public static @Nullable NdArray of(NdArray numbers, long fewestBins) {
    ShortCall call = ShortCall.on(List.of(numbers), ShortCall.SMALL);
    if (call == null
        || fewestBins >= MOST_BINS
        || !(call.operands(1, DType.INT64) instanceof LoopOperands operands)) {
      return null;
    }
    long[] values = (long[]) operands.array(0);
    int step = (int) (operands.layout(0).evenStep() / Long.BYTES);
    int size = (int) numbers.size();
    long bins = fewestBins;
    for (int i = 0, at = operands.start(0); i < size; i++, at += step) {
      if (Long.compareUnsigned(values[at], MOST_BINS) >= 0) {
        return null;
      }
      bins = Math.max(bins, values[at] + 1);
    }
    ArrayHandle result =
        call.result(DType.INT64, Layout.dense(new long[] {bins}, Long.BYTES), operands);
    if (result != null) {
      long[] counts = (long[]) operands.array(1);
      JavaArrays.fill(counts, 0, (int) bins, 0);
      for (int i = 0, at = operands.start(0); i < size; i++, at += step) {
        counts[(int) values[at]]++;
      }
    }
    Reference.reachabilityFence(operands);
    return result;
  }
}
