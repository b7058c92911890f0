package dev.fuselage.spark;

import dev.fuselage.NdArray;
import java.io.Serializable;
import java.util.List;

/**
 * Computes on a batch of rows. Row {@code i} of its result belongs to row {@code i} of the batch.
 * Batches are cut anywhere, so a row's result should not depend on the other rows.
 *
 * {@snippet :
 * import dev.fuselage.spark.*;
 * BatchFunction lengths = columns -> norm(columns.getFirst(), Axes.of(1));
 * assert lengths.apply(List.of(ones(2, 9))).format().equals("[3. 3.]");
 * }
 */
@FunctionalInterface
public interface BatchFunction extends Serializable {
  /** The result for arrays whose first axis runs over the rows, one array for each column. */
  NdArray apply(List<NdArray> columns);
}
