package dev.fuselage.internal.columnar;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.DType;
import org.jspecify.annotations.Nullable;

/** What stands for a null in a table's column of numbers. */
public final class Fillers {
  private Fillers() {}

  /** With no filler a null is NaN, and a whole number that float64 would then round is refused. */
  public static NdArray fill(Cells cells, @Nullable Number filler) {
    NdArray values = cells.values();
    NdArray valid = cells.valid();
    if (valid == null) {
      return values;
    }
    if (filler != null) {
      return Nd.where(valid, widenedFor(values, filler), filler);
    }
    boolean isWide = values.dtype() == DType.INT64 || values.dtype() == DType.UINT64;
    if (isWide && roundedAsFloats(values).logicalAnd(valid).any().toBoolean()) {
      throw new Damage(
          "NaN for its nulls would round its whole numbers beyond 2^53. Give a filler"
              + " (--filler on the command line): 0 or -1 keeps them, and NaN rounds them");
    }
    return cells.orNaN();
  }

  /** A filler of -1 must not become the 255 of a column of bytes. */
  private static NdArray widenedFor(NdArray values, Number filler) {
    DType dtype = values.dtype();
    if (!dtype.isInteger() || filler instanceof Double || filler instanceof Float) {
      return values;
    }
    long whole = filler.longValue();
    if (dtype == DType.UINT64 && whole < 0) {
      throw new Damage("it is uint64, which cannot hold the filler " + filler);
    }
    boolean fits = Nd.scalar(DType.INT64, whole).astype(dtype).toLong() == whole;
    return fits ? values : values.astype(DType.INT64);
  }

  /** The greatest values round to one past the range, from where a cast comes back to them. */
  private static NdArray roundedAsFloats(NdArray values) {
    NdArray floats = values.astype(DType.FLOAT64);
    double pastRange = values.dtype() == DType.INT64 ? 0x1p63 : 0x1p64;
    return floats.astype(values.dtype()).notEqual(values).logicalOr(floats.equal(pastRange));
  }
}
