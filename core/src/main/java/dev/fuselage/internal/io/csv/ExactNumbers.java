package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.scalar.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of a column, in the first of int64, uint64 and float64 that takes them all. It knows
 * whether float64 has rounded a whole number.
 */
final class ExactNumbers {
  /** A double holds every whole number below this. */
  private static final double DENSE_LIMIT = 0x1p53;

  private final Values values = new Values(ScalarType.I64);
  private ScalarType type = ScalarType.I64;
  private boolean hasNegatives;
  private boolean hasGaps;
  private @Nullable Cell firstInexact;
  private @Nullable Cell firstFloat;

  long size() {
    return values.size();
  }

  /** Adds the {@link Numerals#plain} number that a cell stands for. */
  void add(String plain, long line, String text) {
    double nearest = Numerals.toDouble(plain);
    if (firstInexact == null && Math.abs(nearest) >= DENSE_LIMIT && isRounded(plain, nearest)) {
      firstInexact = new Cell(line, text);
    }
    if (type == ScalarType.F64 || !Numerals.isInteger(plain) || !addIfFits(plain, nearest)) {
      hasGaps |= Double.isNaN(nearest);
      changeToFloats(line, text);
      values.add(Double.doubleToRawLongBits(nearest));
    }
  }

  /** Moves the decimal mark of these rows three places left, for the sake of a cell among them. */
  void divideByThousand(Values rows, Cell first) {
    changeToFloats(first.line(), first.text());
    for (long i = 0; i < rows.size(); i++) {
      values.set(rows.get(i), Double.doubleToRawLongBits(toDouble(rows.get(i)) / 1000));
    }
  }

  double toDouble(long row) {
    long bits = values.get(row);
    if (type == ScalarType.F64) {
      return Double.longBitsToDouble(bits);
    }
    return type == ScalarType.U64 && bits < 0 ? 2.0 * (bits >>> 1 | (bits & 1)) : (double) bits;
  }

  /** What is wrong and what settles it, if a whole number has been rounded. */
  @Nullable String rounding() {
    if (firstInexact == null || firstFloat == null) {
      return null;
    }
    String cause =
        firstFloat.equals(firstInexact) ? "" : ", since " + firstFloat + " rules out integers";
    return "would be float64%s, and that cannot hold %s; set %sdtype=float64 to allow rounding"
        .formatted(
            cause,
            firstInexact,
            hasGaps ? "filling_values to a whole number for the gaps, or " : "");
  }

  ArrayHandle toArray() {
    ScalarType result = size() == 0 ? ScalarType.F64 : type;
    return ArrayHandle.owning(DTypes.of(result), new long[] {size()}, values.toBuffer(result));
  }

  /** With an exponent or a fraction, a number is an approximation already. */
  private static boolean isRounded(String plain, double nearest) {
    return Numerals.isWhole(plain)
        && (Double.isInfinite(nearest)
            || !new BigDecimal(nearest).toBigInteger().equals(integerPart(plain)));
  }

  private static BigInteger integerPart(String plain) {
    int point = plain.indexOf('.');
    return new BigInteger(point < 0 ? plain : plain.substring(0, point));
  }

  private boolean addIfFits(String integer, double nearest) {
    hasNegatives |= nearest < 0;
    if (Math.abs(nearest) > 0x1p64 || (hasNegatives && type == ScalarType.U64)) {
      return false;
    }
    if (Math.abs(nearest) < 0x1p63) {
      values.add(Long.parseLong(integer));
      return true;
    }
    BigInteger value = new BigInteger(integer);
    if (value.bitLength() >= Long.SIZE) {
      if (hasNegatives || value.bitLength() > Long.SIZE) {
        return false;
      }
      type = ScalarType.U64;
    }
    values.add(value.longValue());
    return true;
  }

  private void changeToFloats(long line, String text) {
    if (type != ScalarType.F64) {
      for (long row = 0; row < size(); row++) {
        values.set(row, Double.doubleToRawLongBits(toDouble(row)));
      }
      type = ScalarType.F64;
      firstFloat = new Cell(line, text);
    }
  }
}
