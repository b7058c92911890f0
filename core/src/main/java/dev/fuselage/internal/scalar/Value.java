package dev.fuselage.internal.scalar;

import java.util.ArrayList;
import java.util.List;

/**
 * A value in a function that is being built. Its methods append {@link Primitive}s, whose operands
 * must have one type; a Java literal takes the type of the value beside it.
 */
public final class Value {
  private final Scope scope;
  private final int position;
  private final Operation operation;
  private final ScalarType type;

  Value(Scope scope, int position, Operation operation, ScalarType type) {
    this.scope = scope;
    this.position = position;
    this.operation = operation;
    this.type = type;
  }

  public static List<ScalarType> typesOf(List<Value> values) {
    List<ScalarType> types = new ArrayList<>(values.size());
    for (Value value : values) {
      types.add(value.type);
    }
    return types;
  }

  public ScalarType type() {
    return type;
  }

  public FunctionBuilder builder() {
    return scope.builder();
  }

  public boolean isConstant() {
    return operation instanceof Operation.Constant;
  }

  /** The canonical bits of a constant. */
  public long constantBits() {
    return ((Operation.Constant) operation).bits();
  }

  /** Whether this is the constant {@code value}; for a bool, any value but 0 is true. */
  public boolean is(long value) {
    return isConstant() && constantBits() == type.bitsOf(value);
  }

  /** A constant of this value's type. */
  public Value like(long value) {
    return builder().constant(type, value);
  }

  /** A constant of this value's type. */
  public Value like(double value) {
    return builder().constant(type, value);
  }

  public Value add(Value other) {
    return apply(Primitive.ADD, this, other);
  }

  public Value add(long other) {
    return add(like(other));
  }

  public Value add(double other) {
    return add(like(other));
  }

  public Value sub(Value other) {
    return apply(Primitive.SUB, this, other);
  }

  public Value sub(long other) {
    return sub(like(other));
  }

  public Value sub(double other) {
    return sub(like(other));
  }

  public Value mul(Value other) {
    return apply(Primitive.MUL, this, other);
  }

  public Value mul(long other) {
    return mul(like(other));
  }

  public Value mul(double other) {
    return mul(like(other));
  }

  public Value div(Value other) {
    return apply(Primitive.DIV, this, other);
  }

  public Value div(long other) {
    return div(like(other));
  }

  public Value div(double other) {
    return div(like(other));
  }

  public Value rem(Value other) {
    return apply(Primitive.REM, this, other);
  }

  public Value rem(long other) {
    return rem(like(other));
  }

  public Value min(Value other) {
    return apply(Primitive.MIN, this, other);
  }

  public Value min(long other) {
    return min(like(other));
  }

  public Value min(double other) {
    return min(like(other));
  }

  public Value max(Value other) {
    return apply(Primitive.MAX, this, other);
  }

  public Value max(long other) {
    return max(like(other));
  }

  public Value max(double other) {
    return max(like(other));
  }

  public Value mulHigh(Value other) {
    return apply(Primitive.MUL_HIGH, this, other);
  }

  public Value and(Value other) {
    return apply(Primitive.AND, this, other);
  }

  public Value and(long other) {
    return and(like(other));
  }

  public Value or(Value other) {
    return apply(Primitive.OR, this, other);
  }

  public Value or(long other) {
    return or(like(other));
  }

  public Value xor(Value other) {
    return apply(Primitive.XOR, this, other);
  }

  public Value xor(long other) {
    return xor(like(other));
  }

  public Value shiftLeft(Value other) {
    return apply(Primitive.SHIFT_LEFT, this, other);
  }

  public Value shiftLeft(long other) {
    return shiftLeft(like(other));
  }

  public Value shiftRight(Value other) {
    return apply(Primitive.SHIFT_RIGHT, this, other);
  }

  public Value shiftRight(long other) {
    return shiftRight(like(other));
  }

  public Value rotateLeft(Value other) {
    return apply(Primitive.ROTATE_LEFT, this, other);
  }

  public Value rotateLeft(long other) {
    return rotateLeft(like(other));
  }

  public Value eq(Value other) {
    return compare(Primitive.EQUAL, other);
  }

  public Value eq(long other) {
    return eq(like(other));
  }

  public Value eq(double other) {
    return eq(like(other));
  }

  public Value ne(Value other) {
    return compare(Primitive.NOT_EQUAL, other);
  }

  public Value ne(long other) {
    return ne(like(other));
  }

  public Value ne(double other) {
    return ne(like(other));
  }

  public Value lt(Value other) {
    return compare(Primitive.LESS, other);
  }

  public Value lt(long other) {
    return lt(like(other));
  }

  public Value lt(double other) {
    return lt(like(other));
  }

  public Value le(Value other) {
    return compare(Primitive.LESS_EQUAL, other);
  }

  public Value le(long other) {
    return le(like(other));
  }

  public Value le(double other) {
    return le(like(other));
  }

  public Value gt(Value other) {
    return other.lt(this);
  }

  public Value gt(long other) {
    return gt(like(other));
  }

  public Value gt(double other) {
    return gt(like(other));
  }

  public Value ge(Value other) {
    return other.le(this);
  }

  public Value ge(long other) {
    return ge(like(other));
  }

  public Value ge(double other) {
    return ge(like(other));
  }

  public Value neg() {
    return apply(Primitive.NEG, this);
  }

  public Value abs() {
    return apply(Primitive.ABS, this);
  }

  public Value sqrt() {
    return apply(Primitive.SQRT, this);
  }

  public Value not() {
    return apply(Primitive.NOT, this);
  }

  public Value bitCount() {
    return apply(Primitive.BIT_COUNT, this);
  }

  public Value leadingZeros() {
    return apply(Primitive.LEADING_ZEROS, this);
  }

  public Value trailingZeros() {
    return apply(Primitive.TRAILING_ZEROS, this);
  }

  /** {@code this * factor + addend}, rounded once. */
  public Value fma(Value factor, Value addend) {
    return apply(Primitive.FMA, this, factor, addend);
  }

  /** {@code this ? whenTrue : whenFalse}; both are computed. */
  public Value select(Value whenTrue, Value whenFalse) {
    return builder().primitive(Primitive.SELECT, whenTrue.type, List.of(this, whenTrue, whenFalse));
  }

  /** The same choice for each field of two tuples. */
  public List<Value> select(List<Value> whenTrue, List<Value> whenFalse) {
    List<Value> chosen = new ArrayList<>(whenTrue.size());
    for (int i = 0; i < whenTrue.size(); i++) {
      chosen.add(select(whenTrue.get(i), whenFalse.get(i)));
    }
    return chosen;
  }

  /** Converts as C does. A float out of an integer type's range behaves as in a Java cast. */
  public Value to(ScalarType target) {
    return Conversions.convert(this, target);
  }

  /** The same bits as another number type of the same width. */
  public Value bitcast(ScalarType target) {
    if (target.byteSize() != type.byteSize()) {
      throw new IllegalStateException("cannot take the bits of " + type + " as " + target);
    }
    return target.isFloat() == type.isFloat()
        ? to(target)
        : builder().primitive(Primitive.BITCAST, target, List.of(this));
  }

  /** The same bits as a signed integer. */
  public Value bits() {
    return bitcast(type.signed());
  }

  public Value isNaN() {
    return type.isFloat() ? ne(this) : builder().constant(false);
  }

  /** This float's magnitude with the sign of {@code sign}. */
  public Value copySign(Value sign) {
    return Marker.COPY_SIGN.apply(this, sign);
  }

  /** The same value, which derivatives take as a constant. It costs nothing when it runs. */
  public Value detached() {
    return type == ScalarType.BOOL ? this : Marker.DETACHED.apply(this, this);
  }

  /** The same value, with the derivative of {@code smooth}, which need not be computed. */
  public Value following(Value smooth) {
    return type.isFloat() ? Marker.FOLLOWING.apply(this, smooth) : this;
  }

  /** The nearest whole float, ties to even. The Vector API has no rounding, so this adds it. */
  public Value rint() {
    Value allWhole = like(type == ScalarType.F32 ? 0x1p23 : 0x1p52);
    Value x = detached();
    Value rounded = x.abs().add(allWhole).sub(allWhole).copySign(x);
    return x.abs().lt(allWhole).select(rounded, x);
  }

  public Value floor() {
    return rint().gt(this).select(rint().sub(1), rint());
  }

  public Value ceil() {
    return neg().floor().neg();
  }

  public Value trunc() {
    return abs().floor().copySign(detached());
  }

  Scope scope() {
    return scope;
  }

  int position() {
    return position;
  }

  Operation operation() {
    return operation;
  }

  private Value apply(Primitive primitive, Value... inputs) {
    return builder().primitive(primitive, type, List.of(inputs));
  }

  private Value compare(Primitive comparison, Value other) {
    if (type != ScalarType.BOOL) {
      return builder().primitive(comparison, ScalarType.BOOL, List.of(this, other));
    }
    return switch (comparison) {
      case EQUAL -> xor(other).not();
      case NOT_EQUAL -> xor(other);
      case LESS -> not().and(other);
      default -> not().or(other);
    };
  }
}
