package dev.fuselage.parquet;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.columnar.Cells;
import dev.fuselage.internal.columnar.Decimals;
import dev.fuselage.internal.columnar.Labels;
import dev.fuselage.io.Table;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.Validity;
import java.math.BigInteger;
import java.util.function.IntFunction;

/** The values in a reader's current batch. */
record BatchValues(ValueType type, ColumnReader batch) {
  /** A copy of them. */
  Cells decode(Labels labels) {
    int count = batch.getValueCount();
    Validity validity = batch.getLeafValidity();
    NdArray values;
    if (type.kind() == Table.Kind.TEXT) {
      values = codes(labels);
    } else if (type.logical() instanceof LogicalType.DecimalType decimal) {
      values = Decimals.of(count, decimal.scale(), validity::isNull, unscaled());
    } else {
      values = Nd.array(stored().slice(Index.to(count)).astype(type.dtype()));
    }
    if (!validity.hasNulls()) {
      return new Cells(values, null);
    }
    boolean[] valid = new boolean[count];
    for (int i = 0; i < count; i++) {
      valid[i] = validity.isNotNull(i);
    }
    NdArray rows = Nd.array(valid);
    return values.ndim() == 1 ? new Cells(values, rows) : new Cells(values, null).onlyIn(rows);
  }

  /** Hardwood's own arrays, which may be longer than the batch. */
  private NdArray stored() {
    int count = batch.getValueCount();
    if (type.logical() instanceof LogicalType.NullType) {
      return Nd.zeros(count);
    }
    return switch (type.physical()) {
      case BOOLEAN -> Nd.wrap(batch.getBooleans());
      case INT32 -> Nd.wrap(batch.getInts());
      case INT64 -> Nd.wrap(batch.getLongs());
      case FLOAT -> Nd.wrap(batch.getFloats());
      case DOUBLE -> Nd.wrap(batch.getDoubles());
      case INT96 -> fixed(count, 3).reshape(count, 3);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> fixed(count, 1);
    };
  }

  /** Binary values of so many numbers each. Hardwood may leave no room for a null one. */
  private NdArray fixed(int count, int numbers) {
    int width = numbers * (int) type.dtype().byteSize();
    byte[] bytes = batch.getBinaryValues();
    int[] offsets = batch.getBinaryOffsets();
    Validity validity = batch.getLeafValidity();
    byte[] spread = new byte[Math.multiplyExact(count, width)];
    for (int i = 0; i < count; i++) {
      if (validity.isNotNull(i)) {
        System.arraycopy(bytes, offsets[i], spread, i * width, width);
      }
    }
    return Nd.wrap(spread, type.dtype(), (long) count * numbers);
  }

  private NdArray codes(Labels labels) {
    byte[] bytes = batch.getBinaryValues();
    int[] offsets = batch.getBinaryOffsets();
    Validity validity = batch.getLeafValidity();
    int[] codes = new int[batch.getValueCount()];
    for (int i = 0; i < codes.length; i++) {
      codes[i] = validity.isNull(i) ? 0 : labels.codeOf(bytes, offsets[i], offsets[i + 1]);
    }
    return Nd.array(codes);
  }

  private IntFunction<BigInteger> unscaled() {
    return switch (type.physical()) {
      case INT32 -> {
        int[] ints = batch.getInts();
        yield i -> BigInteger.valueOf(ints[i]);
      }
      case INT64 -> {
        long[] longs = batch.getLongs();
        yield i -> BigInteger.valueOf(longs[i]);
      }
      default -> {
        byte[] bytes = batch.getBinaryValues();
        int[] offsets = batch.getBinaryOffsets();
        yield i -> new BigInteger(bytes, offsets[i], offsets[i + 1] - offsets[i]);
      }
    };
  }
}
