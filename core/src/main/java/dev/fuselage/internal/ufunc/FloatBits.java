package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;

/** The functions that work on a float's sign, exponent and digits. */
final class FloatBits {
  private FloatBits() {}

  /** A value that can be computed with: float16 becomes float32. */
  static Value widen(Value stored) {
    return stored.type() == ScalarType.F16 ? stored.to(ScalarType.F32) : stored;
  }

  /** Takes float16 as it is stored, since its neighbours are not those of a float32. */
  static Value nextAfter(Value from, Value toward) {
    Value x = widen(from);
    Value y = widen(toward);
    Value bits = from.detached().bits();
    Value stepped = x.lt(y).eq(x.gt(0)).select(bits.add(1), bits.sub(1));
    Value tiniest = toward.detached().bits().and(1L << (from.type().bitSize() - 1)).or(1);
    Value moved = x.eq(0).select(tiniest, stepped).bitcast(from.type());
    return x.isNaN().select(from, x.eq(y).or(y.isNaN()).select(toward, moved)).following(from);
  }

  /** The gap to the next float away from zero; for float16, as in NumPy, to the next above. */
  static Value spacing(Value stored) {
    Value x = widen(stored);
    Value up = x.like(Double.POSITIVE_INFINITY);
    Value away = stored.type() == ScalarType.F16 ? up : x.lt(0).select(up.neg(), up);
    Value gap = widen(nextAfter(stored, away.to(stored.type()))).sub(x);
    return isFinite(x).select(gap, x.like(Double.NaN)).detached();
  }

  /** {@code x * 2^n}, in steps that keep each factor normal and round only once. */
  static Value scale(Value x, Value n) {
    int bias = bias(x);
    // A step down stops short of the subnormals, where it would round.
    int down = bias - 2 - fractionBits(x);
    Value left = n.max(-4L * bias).min(4L * bias).to(x.type().signed());
    Value scaled = x;
    for (int pass = 0; pass < 2; pass++) {
      Value step =
          left.gt(bias)
              .select(left.like(bias), left.le(-bias).select(left.like(-down), left.like(0)));
      scaled = scaled.mul(powerOfTwo(step, x));
      left = left.sub(step);
    }
    return scaled.mul(powerOfTwo(left.max(1 - bias).min(bias), x));
  }

  static Value isFinite(Value x) {
    return x.type().isFloat() ? x.abs().lt(Double.POSITIVE_INFINITY) : x.builder().constant(true);
  }

  static Value isInfinite(Value x) {
    return x.type().isFloat() ? x.abs().eq(Double.POSITIVE_INFINITY) : x.builder().constant(false);
  }

  private static Value powerOfTwo(Value n, Value like) {
    return n.add(bias(like)).shiftLeft(fractionBits(like)).bitcast(like.type());
  }

  private static int bias(Value x) {
    return x.type() == ScalarType.F32 ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
  }

  private static int fractionBits(Value x) {
    return (x.type() == ScalarType.F32 ? Float.PRECISION : Double.PRECISION) - 1;
  }
}
