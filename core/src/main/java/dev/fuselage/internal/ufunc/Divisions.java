package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.scalar.Value;

/** Division that rounds toward minus infinity, as Python's does. An integer over zero gives 0. */
final class Divisions {
  private Divisions() {}

  static Value floorDivide(Value a, Value b) {
    if (a.type().isFloat()) {
      return floorDivideFloats(a.detached(), b.detached());
    }
    Value quotient = a.div(b);
    return a.type().isUnsigned() ? quotient : quotient.sub(overshot(a.rem(b), b).to(a.type()));
  }

  /** Has the sign of the divisor. */
  static Value remainder(Value a, Value b) {
    Value rest = a.rem(b);
    if (a.type().isUnsigned()) {
      return rest;
    }
    Value moved = overshot(rest, b).select(rest.add(b), rest);
    return a.type().isFloat() ? rest.eq(0).select(rest.copySign(b), moved).following(moved) : moved;
  }

  /** Starts from the exact remainder, since the floor of a rounded quotient can be one too high. */
  private static Value floorDivideFloats(Value a, Value b) {
    Value rest = a.rem(b);
    Value truncated = a.sub(rest).div(b);
    Value nearlyWhole = overshot(rest, b).select(truncated.sub(1), truncated);
    Value floor = nearlyWhole.floor();
    Value whole = nearlyWhole.sub(floor).gt(0.5).select(floor.add(1), floor);
    Value signed = nearlyWhole.eq(0).select(a.like(0).copySign(a.div(b)), whole);
    return b.eq(0).select(a.div(b), signed);
  }

  /** Whether truncation left a remainder whose sign is not the divisor's. */
  private static Value overshot(Value rest, Value divisor) {
    return rest.ne(0).and(rest.lt(0).xor(divisor.lt(0)));
  }
}
