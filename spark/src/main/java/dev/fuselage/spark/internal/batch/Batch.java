package dev.fuselage.spark.internal.batch;

import dev.fuselage.NdArray;
import dev.fuselage.spark.BatchFunction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Consecutive rows of a partition.
 *
 * @param computed the rows that have no null, which are those of the arrays
 */
record Batch(int rows, BitSet computed, List<NdArray> arrays) {
  NdArray apply(BatchFunction function) {
    NdArray result = function.apply(arrays);
    if (result.ndim() == 0 || result.shape(0) != computed.cardinality()) {
      throw new IllegalArgumentException(
          "the function gave shape %s for a batch of %d rows; its first axis must run over the rows"
              .formatted(Arrays.toString(result.shape()), computed.cardinality()));
    }
    return result;
  }
}
