package dev.fuselage.internal.vec;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keys whose scalars are all integers, each as one number. A scalar's distance from the least of
 * its column is a digit of that number, so the numbers are equal and ordered as the keys are.
 */
public final class PackedKeys {
  private final DType dtype;
  private final List<Digit> digits;
  private final long count;
  private final NdArray numbers;

  private record Digit(DType dtype, long least, long span) {}

  private PackedKeys(DType dtype, List<Digit> digits, long count, List<NdArray> columns) {
    this.dtype = dtype;
    this.digits = digits;
    this.count = count;
    NdArray number = distance(columns.getFirst(), digits.getFirst());
    for (int i = 1; i < columns.size(); i++) {
      number = number.mul(digits.get(i).span()).add(distance(columns.get(i), digits.get(i)));
    }
    this.numbers = number.clip(0, count - 1); // wrapped memory may have changed
  }

  /** Finds the ranges now; null if the keys are of another kind, or a long cannot count them. */
  public static @Nullable PackedKeys of(NdArray keys) {
    List<ScalarType> types = DTypes.element(keys.dtype()).types();
    if (types.isEmpty()
        || types.stream().anyMatch(ScalarType::isFloat)
        || Words.isWide(keys.dtype())
        || ArrayHandle.of(keys).isSymbolic()
        || keys.size() == 0) {
      return null;
    }
    List<NdArray> columns = Columns.lazy(keys);
    List<NdArray> ends =
        columns.stream().flatMap(column -> Stream.of(column.min(), column.max())).toList();
    Reads.evaluate(ends);
    List<Digit> digits = new ArrayList<>();
    long count = 1;
    for (NdArray column : columns) {
      long least = bitsOf(ends.get(2 * digits.size()));
      long span = bitsOf(ends.get(2 * digits.size() + 1)) - least + 1;
      if (span <= 0 || span > Long.MAX_VALUE / count) {
        return null;
      }
      count *= span;
      digits.add(new Digit(column.dtype(), least, span));
    }
    return new PackedKeys(keys.dtype(), digits, count, columns);
  }

  /** The numbers are from 0 to under this. */
  public long count() {
    return count;
  }

  /** The int64 number of each key. */
  public NdArray numbers() {
    return numbers;
  }

  /** The keys that have some numbers. */
  NdArray keysOf(NdArray some) {
    List<NdArray> columns = new ArrayList<>();
    long weight = count;
    for (Digit digit : digits) {
      weight /= digit.span();
      NdArray own =
          digits.size() == 1 ? some : Nd.remainder(Nd.floorDivide(some, weight), digit.span());
      columns.add(own.add(digit.least()).astype(digit.dtype()));
    }
    return Columns.join(dtype, columns);
  }

  private static NdArray distance(NdArray column, Digit digit) {
    return column.astype(DType.INT64).sub(digit.least());
  }

  private static long bitsOf(NdArray scalar) {
    return Reads.bits(scalar, 0, Reads.offsetOfOnly(scalar));
  }
}
