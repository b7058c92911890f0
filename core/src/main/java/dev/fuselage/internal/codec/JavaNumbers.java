package dev.fuselage.internal.codec;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.Casting;
import dev.fuselage.type.DType;
import java.util.List;

/** Casts an array to the dtype of a Java primitive, without changing what its values mean. */
final class JavaNumbers {
  private JavaNumbers() {}

  /** Floats may be rounded. Integers must fit, and no float becomes an integer. */
  static NdArray convert(NdArray array, DType target, Class<?> wanted) {
    DType dtype = array.dtype();
    if (dtype.isInteger() && target.isInteger()) {
      if (!dtype.canCast(target, Casting.SAFE) && array.size() > 0) {
        checkRange(array, target, wanted);
      }
    } else if (!dtype.canCast(target, Casting.SAME_KIND)) {
      throw new DTypeException(
          "%s does not convert to %s without loss; use astype(%s) first"
              .formatted(dtype, wanted.getSimpleName(), target));
    }
    return dtype.equals(target) ? array : array.astype(target);
  }

  private static void checkRange(NdArray array, DType target, Class<?> wanted) {
    List<NdArray> extremes = List.of(array.min(), array.max());
    Reads.evaluate(extremes);
    ScalarType from = DTypes.scalar(array.dtype());
    for (NdArray extreme : extremes) {
      long bits = Reads.bits(extreme, 0, Reads.offsetOfOnly(extreme));
      if (DTypes.scalar(target).canonical(bits) != bits || (from.isUnsigned() && bits < 0)) {
        throw new ArithmeticException(
            "the %s value %s does not fit in %s; ask for a wider type, or wrap around with astype(%s)"
                .formatted(array.dtype(), from.describe(bits), wanted.getSimpleName(), target));
      }
    }
  }
}
