package dev.fuselage.internal.columnar;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Joins the batches of a column. */
public final class Batches {
  private Batches() {}

  /** All rows of one or more batches, with a mask only if some cell is null. */
  public static Cells join(List<Cells> batches) {
    long[] shape =
        batches.stream()
            .map(batch -> batch.values().shape())
            .max(Comparator.comparingInt(sizes -> sizes.length))
            .orElseThrow();
    List<Cells> parts = batches.stream().map(batch -> widened(batch, shape)).toList();
    NdArray values = concatenate(parts.stream().map(Cells::values).toList());
    if (parts.stream().allMatch(part -> part.valid() == null)) {
      return new Cells(values, null);
    }
    NdArray valid = concatenate(parts.stream().map(Cells::mask).toList());
    return new Cells(values, valid.all().toBoolean() ? null : valid);
  }

  private static NdArray concatenate(List<NdArray> parts) {
    return (parts.size() == 1 ? parts.getFirst() : Nd.concatenate(parts, 0)).eval();
  }

  /** A batch whose lists are all null does not know their length, and so lacks their axes. */
  private static Cells widened(Cells batch, long[] shape) {
    long[] own = batch.values().shape();
    for (int axis = 1; axis < own.length; axis++) {
      Lists.requireOneLength(shape[axis], own[axis]);
    }
    if (own.length == shape.length) {
      return batch;
    }
    long[] wide = Arrays.copyOf(shape, shape.length);
    wide[0] = batch.length();
    return Cells.nulls(batch.values().dtype(), wide);
  }
}
