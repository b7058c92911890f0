package dev.fuselage.internal.scalar;

import static dev.fuselage.internal.scalar.ScalarType.BOOL;
import static dev.fuselage.internal.scalar.ScalarType.F16;
import static dev.fuselage.internal.scalar.ScalarType.F32;
import static dev.fuselage.internal.scalar.ScalarType.F64;
import static dev.fuselage.internal.scalar.ScalarType.I32;
import static dev.fuselage.internal.scalar.ScalarType.I64;
import static dev.fuselage.internal.scalar.ScalarType.U32;
import static dev.fuselage.internal.scalar.ScalarType.U64;

import java.util.List;

/** Composes every conversion from the few that {@link Primitive#CONVERT} has. */
final class Conversions {
  private Conversions() {}

  static Value convert(Value value, ScalarType to) {
    ScalarType from = value.type();
    if (from == to) {
      return value;
    }
    if (from == BOOL) {
      return value.select(value.builder().constant(to, 1), value.builder().constant(to, 0));
    }
    if (from == F16) {
      return convert(direct(value, F32), to);
    }
    if (to == BOOL) {
      return value.ne(0);
    }
    if (to == F16) {
      return direct(from == F64 ? roundToOdd(value) : convert(value, F32), F16);
    }
    if (from.isFloat() == to.isFloat()) {
      return direct(value, to);
    }
    return from.isFloat() ? floatToInteger(value, to) : integerToFloat(value, to);
  }

  private static Value floatToInteger(Value value, ScalarType to) {
    if (to == U64) {
      Value upperHalf = direct(value.sub(0x1p63), I64).add(Long.MIN_VALUE);
      return value.ge(0x1p63).select(upperHalf, direct(value, I64)).to(U64);
    }
    return direct(value, javaTypeHolding(to)).to(to);
  }

  private static Value integerToFloat(Value value, ScalarType to) {
    if (value.type() == U64) {
      Value signed = value.to(I64);
      // The dropped bit stays sticky, so that the half rounds as the whole would.
      Value half = value.shiftRight(1).or(value.and(1)).to(I64);
      return signed.lt(0).select(direct(half, to).mul(2), direct(signed, to));
    }
    return direct(value.to(javaTypeHolding(value.type())), to);
  }

  private static ScalarType javaTypeHolding(ScalarType integer) {
    return integer == I64 || integer == U32 ? I64 : I32;
  }

  /** Keeps inexactness in the last bit, so that rounding again to float16 is still correct. */
  private static Value roundToOdd(Value value) {
    Value nearest = direct(value.detached(), F32);
    Value back = direct(nearest, F64);
    Value odd = nearest.bits().sub(back.abs().gt(value.abs()).to(I32)).or(1).bitcast(F32);
    return back.lt(value).or(back.gt(value)).select(odd, nearest).following(direct(value, F32));
  }

  private static Value direct(Value value, ScalarType to) {
    return value.builder().primitive(Primitive.CONVERT, to, List.of(value));
  }
}
