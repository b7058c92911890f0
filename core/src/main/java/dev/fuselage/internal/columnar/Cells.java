package dev.fuselage.internal.columnar;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.io.TimeColumn;
import dev.fuselage.type.DType;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a column. What {@code values} has in the place of a null means nothing.
 *
 * @param valid a mask of the same shape, or null if no cell is null
 */
public record Cells(NdArray values, @Nullable NdArray valid) {
  public static Cells nulls(DType dtype, long... shape) {
    return new Cells(Nd.zeros(dtype, shape), Nd.zeros(DType.BOOL, shape));
  }

  public long length() {
    return values.shape(0);
  }

  public NdArray mask() {
    return valid == null ? Nd.ones(DType.BOOL, values.shape()) : valid;
  }

  /** The values as they are if there is no mask, and otherwise floats with NaN for each null. */
  public NdArray orNaN() {
    return valid == null ? values : Nd.where(valid, values, Double.NaN);
  }

  /** The values as counts since the start of 1970. */
  public TimeColumn toTimes(ChronoUnit unit, Class<? extends Temporal> type) {
    NdArray counts = values.astype(DType.INT64);
    return TimeColumn.ofCounts(
        valid == null ? counts : Nd.where(valid, counts, Long.MIN_VALUE), unit, type);
  }

  /** The same view, selection or copy of both arrays. */
  public Cells map(UnaryOperator<NdArray> both) {
    return new Cells(both.apply(values), valid == null ? null : both.apply(valid));
  }

  /** These cells, with all those of a row null where {@code rows} is false. */
  public Cells onlyIn(@Nullable NdArray rows) {
    return rows == null ? this : new Cells(values, mask().transpose().logicalAnd(rows).transpose());
  }

  /** The rows from {@code first} on, as {@code count} lists of one length. */
  public Cells grouped(long first, long count, long listLength) {
    if (listLength < 0 || (listLength > 0 && count > (length() - first) / listLength)) {
      throw new Damage(
          "%d items are too few for %d lists of %d".formatted(length(), count, listLength));
    }
    long[] shape =
        LongStream.concat(LongStream.of(count, listLength), Arrays.stream(values.shape()).skip(1))
            .toArray();
    Index used = Index.range(first, first + count * listLength);
    return map(array -> array.slice(used).reshape(shape));
  }

  /** The entries of this dictionary that {@code indices} name. */
  public Cells lookUp(Cells indices) {
    NdArray wide = indices.values.astype(DType.INT64);
    NdArray outside = wide.less(0).logicalOr(wide.greaterEqual(length()));
    if (outside.logicalAnd(indices.mask()).any().toBoolean()) {
      throw new Damage("an index lies outside its dictionary of " + length() + " entries");
    }
    if (length() == 0) {
      long[] shape = values.shape();
      shape[0] = indices.length();
      return nulls(values.dtype(), shape);
    }
    NdArray safe = indices.valid == null ? wide : Nd.where(indices.valid, wide, 0);
    return map(array -> array.take(safe, 0)).onlyIn(indices.valid);
  }
}
