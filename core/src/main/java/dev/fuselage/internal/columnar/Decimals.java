package dev.fuselage.internal.columnar;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.DType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** Decimals as the nearest float64, or as int64 where their type has no fraction. */
public final class Decimals {
  private Decimals() {}

  public static DType dtype(int scale) {
    return scale == 0 ? DType.INT64 : DType.FLOAT64;
  }

  /** The values of {@code count} rows, of which the null ones are not looked at. */
  public static NdArray of(
      int count, int scale, IntPredicate isNull, IntFunction<BigInteger> unscaled) {
    long[] bits = new long[count];
    for (int row = 0; row < count; row++) {
      if (!isNull.test(row)) {
        BigInteger digits = unscaled.apply(row);
        bits[row] =
            scale == 0
                ? whole(digits)
                : Double.doubleToRawLongBits(new BigDecimal(digits, scale).doubleValue());
      }
    }
    return Nd.array(bits).view(dtype(scale));
  }

  private static long whole(BigInteger digits) {
    if (digits.bitLength() >= Long.SIZE) {
      throw new NoArrayForm("a whole number beyond 64 bits, " + digits);
    }
    return digits.longValue();
  }
}
