package dev.fuselage.internal.transform.map;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.ops.index.Views;
import dev.fuselage.type.DType;
import java.math.BigInteger;

/**
 * The memory that the loads of a table with elements reach, from its lowest element to its highest.
 * Its cotangent is a 1-d array with an entry for each place there at which an element could start.
 */
final class Span {
  private final DType dtype;
  private final long lowest;

  /** From the lowest element. */
  private final Layout layout;

  /** The bytes of the table for each entry. */
  private final long unit;

  Span(NdArray table) {
    this.dtype = table.dtype();
    Layout given = ArrayHandle.of(table).layout();
    this.lowest = given.lowest();
    this.layout = given.shifted(-lowest);
    this.unit = Long.lowestOneBit(layout.strideBits() | dtype.byteSize());
  }

  /** That of the entries. */
  DType sumType() {
    return dtype.equals(DType.FLOAT16) ? DType.FLOAT32 : dtype;
  }

  long size() {
    return layout.highest() / unit + 1;
  }

  /** The byte offset of a load's entry is {@code origin() + offset * scale()}. */
  long scale() {
    return sumType().byteSize() / unit;
  }

  long origin() {
    return layout.offset() * scale();
  }

  /** The table's cotangent, from an array that holds its entries from a byte offset on. */
  Pullback.OfTable cotangentIn(NdArray entries, long start) {
    ArrayHandle all = ArrayHandle.of(entries);
    Layout places = Views.mayOverlap(layout, dtype.byteSize()) ? eachPlaceOnce() : layout;
    NdArray sums = all.view(places.scaled(scale()).shifted(all.layout().offset() + start));
    return new Pullback.OfTable(
        places.shifted(lowest), sums.dtype().equals(dtype) ? sums : sums.astype(dtype));
  }

  private Layout eachPlaceOnce() {
    BigInteger step = BigInteger.ZERO;
    for (int axis = 0; axis < layout.rank(); axis++) {
      step = layout.extent(axis) > 1 ? step.gcd(BigInteger.valueOf(layout.stride(axis))) : step;
    }
    long stride = Math.max(step.longValue(), unit);
    return Layout.dense(new long[] {layout.highest() / stride + 1}, stride);
  }
}
