package dev.fuselage.spark.internal.batch;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.spark.internal.job.Primitive;
import dev.fuselage.type.Casting;
import dev.fuselage.type.DType;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import scala.Option;

/**
 * Casts as SQL does. NumPy's rules differ only for a value that an integer type cannot hold, so a
 * result with one is left to Spark's own cast, which throws, wraps or saturates.
 */
final class SqlCast {
  private final Primitive target;
  private final boolean ansi;

  /** Kept from batch to batch, so that it stays in cache. */
  private Object elements;

  private NdArray wrapped;

  SqlCast(Primitive target, boolean ansi) {
    this.target = target;
    this.ansi = ansi;
    this.elements = target.newArray(0);
    this.wrapped = Nd.wrap(elements);
  }

  /** A Java array that starts with the elements in C order, until the next call. */
  Object apply(NdArray array) {
    DType from = array.dtype();
    boolean narrows =
        target.dtype().isInteger()
            && (from.isInteger() || from.isFloat())
            && !from.canCast(target.dtype(), Casting.SAFE);
    if (array.size() > wrapped.size()) {
      elements = target.newArray(Math.toIntExact(array.size()));
      wrapped = Nd.wrap(elements);
    }
    if (!narrows || fits(array.eval())) {
      wrapped.slice(Index.range(0, array.size())).reshape(array.shape()).assign(array);
    } else {
      castBySpark(array);
    }
    return elements;
  }

  private boolean fits(NdArray array) {
    double bound = Math.scalb(1.0, (int) target.dtype().byteSize() * Byte.SIZE - 1);
    return array.size() == 0
        || (array.min().toDouble() >= -bound && array.max().toDouble() < bound);
  }

  private void castBySpark(NdArray array) {
    int size = Math.toIntExact(array.size());
    Optional<Primitive> source = Primitive.holding(array.dtype());
    if (source.isPresent()) {
      Primitive from = source.get();
      Object values = from.elementsOf(array);
      castEach(from.sparkType(), size, i -> from.get(values, i));
    } else {
      // Spark reads Parquet's uint64 as this decimal too.
      long[] bits = (long[]) Primitive.LONG.elementsOf(array);
      castEach(
          DataTypes.createDecimalType(20, 0),
          size,
          i -> Decimal.apply(Long.toUnsignedString(bits[i])));
    }
  }

  private void castEach(DataType from, int size, IntFunction<Object> values) {
    Cast cast =
        new Cast(
            new BoundReference(0, from, false),
            target.sparkType(),
            Option.empty(),
            ansi ? EvalMode.ANSI() : EvalMode.LEGACY());
    GenericInternalRow row = new GenericInternalRow(1);
    for (int i = 0; i < size; i++) {
      row.update(0, values.apply(i));
      target.set(elements, i, cast.eval(row));
    }
  }
}
