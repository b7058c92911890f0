package dev.fuselage.internal.ops;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.ops.index.Assignments;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Elementwise;
import dev.fuselage.internal.ufunc.Literal;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Element-wise functions that are a few ufuncs put together. */
public final class Compositions {
  private Compositions() {}

  /** Either bound may be null. An integer bound beyond the dtype's range holds nothing back. */
  public static NdArray clip(Object values, @Nullable Object lowest, @Nullable Object highest) {
    NdArray a = Arguments.array(values);
    Object low = isBeyond(lowest, a.dtype(), -1) ? null : lowest;
    Object high = isBeyond(highest, a.dtype(), 1) ? null : highest;
    if (low == null) {
      return high == null ? a.copy() : Nd.minimum(a, high);
    }
    return high == null ? Nd.maximum(a, low) : Nd.minimum(Nd.maximum(a, low), high);
  }

  /** Scales, rounds half to even and scales back, as NumPy does. */
  public static NdArray round(Object values, int decimals) {
    NdArray a = Arguments.array(values);
    if (decimals >= 0 && a.dtype().isInteger()) {
      return a.copy();
    }
    if (a.dtype().isComplex()) {
      return ComplexParts.map(a, part -> round(part, decimals));
    }
    if (decimals == 0) {
      return a.rint();
    }
    double scale = StrictMath.pow(10, Math.abs((double) decimals));
    NdArray rounded =
        decimals > 0 ? a.mul(scale).rint().div(scale) : a.div(scale).rint().mul(scale);
    return Assignments.narrow(
        a.dtype().isInteger() ? rounded.astype(a.dtype()) : rounded,
        a.dtype(),
        Builtin.named("rint"));
  }

  public static NdArray angle(Object values) {
    NdArray z = Arguments.array(values);
    return Nd.arctan2(z.dtype().isComplex() ? z.imag() : 0, z.real());
  }

  public static NdArray sinc(Object values) {
    NdArray angles = Arguments.array(values).mul(Math.PI);
    return Elementwise.apply("sinc_of_quotient", angles, angles.sin().div(angles));
  }

  /** {@code |a - b| <= atol + rtol * |b|}; an infinity is close only to itself. */
  public static NdArray isClose(Object a, Object b, double rtol, double atol, boolean equalNan) {
    Object reference;
    Object bound;
    if (b instanceof Number number) {
      reference = number.doubleValue();
      bound = atol + rtol * Math.abs(number.doubleValue());
    } else {
      NdArray array = Arguments.array(b);
      reference = Casts.to(array, Arguments.resultType(array, 1.0));
      bound = Nd.abs(reference).mul(rtol).add(atol);
    }
    NdArray near =
        Nd.subtract(a, reference).abs().lessEqual(bound).logicalAnd(Nd.isfinite(reference));
    NdArray close = near.logicalOr(Nd.equal(a, reference));
    return equalNan ? close.logicalOr(Nd.isnan(a).logicalAnd(Nd.isnan(reference))) : close;
  }

  /** A null replacement for an infinity stands for the finite value nearest to it. */
  public static NdArray nanToNum(
      Object values, double nan, @Nullable Double positive, @Nullable Double negative) {
    NdArray a = Arguments.array(values);
    if (a.dtype().isComplex()) {
      return ComplexParts.map(a, part -> nanToNum(part, nan, positive, negative));
    }
    if (!a.dtype().isFloat()) {
      if (!Casts.isReal(a.dtype())) {
        throw new DTypeException("nanToNum is not defined on " + a.dtype());
      }
      return a.copy();
    }
    NdArray largest = Nd.nextafter(Nd.scalar(a.dtype(), Double.POSITIVE_INFINITY), 0);
    NdArray finite =
        Nd.where(
            a.greater(0),
            positive == null ? largest : positive,
            negative == null ? largest.neg() : negative);
    return Nd.where(a.isnan(), nan, Nd.where(a.isinf(), Casts.to(finite, a.dtype()), a));
  }

  private static boolean isBeyond(@Nullable Object bound, DType dtype, int side) {
    return dtype.isInteger()
        && Literal.of(bound) instanceof Literal number
        && number.isInteger()
        && !number.fits(dtype)
        && Math.signum(number.value().doubleValue()) == side;
  }

  public static NdArray select(
      List<? extends NdArray> conditions, List<?> choices, Object otherwise) {
    if (conditions.isEmpty() || conditions.size() != choices.size()) {
      throw new IllegalArgumentException(
          "select needs a choice for each of one or more conditions, not %d for %d"
              .formatted(choices.size(), conditions.size()));
    }
    DType dtype = Nd.resultType(Stream.concat(choices.stream(), Stream.of(otherwise)).toArray());
    NdArray chosen = Nd.array(otherwise, dtype);
    for (int i = conditions.size() - 1; i >= 0; i--) {
      if (conditions.get(i).dtype() != DType.BOOL) {
        throw new DTypeException(
            "condition " + i + " is " + conditions.get(i).dtype() + ", not bool");
      }
      chosen = Nd.where(conditions.get(i), choices.get(i), chosen);
    }
    return chosen;
  }
}
