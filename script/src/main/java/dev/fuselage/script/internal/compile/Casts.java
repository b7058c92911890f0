package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementOperation;
import dev.fuselage.internal.element.ElementType;
import dev.fuselage.script.internal.numpy.RealScalars;
import java.util.List;

/** Code for conversions between the types of scalars. */
final class Casts {
  private Casts() {}

  /** What {@link ElementType#convert} gives: a cast, but for a plain number, which must fit. */
  static Value convert(Value value, ElementType to) {
    ElementType from = value.element();
    if (from.dtype() == to.dtype() || !from.isWeak()) {
      return cast(value, to);
    }
    if (!to.dtype().isInteger()) {
      return cast(toFloat(value), to);
    }
    return cast(within(toInt(value), to.lowest(), to.highest()), to);
  }

  /** What an assignment of a scalar stores in an array of this type. */
  static Value stored(Value value, ElementType to) {
    return convert(
        RealScalars.mustFit(value.element().dtype(), to.dtype()) ? toInt(value) : value, to);
  }

  /** Python's {@code bool(value)}. */
  static Value truth(Value value) {
    return cast(value, ElementType.PLAIN_BOOL);
  }

  /** Python's {@code float(value)}. */
  static Value toFloat(Value value) {
    return cast(value, ElementType.PLAIN_FLOAT);
  }

  /** Python's {@code int(value)}. */
  static Value toInt(Value value) {
    if (value.element().dtype().isFloat()) {
      return Checked.call("truncate", ElementType.PLAIN_INT, toFloat(value));
    }
    Value whole = cast(value, ElementType.PLAIN_INT);
    return value.element() == ElementType.UINT64 ? within(whole, 0, Long.MAX_VALUE) : whole;
  }

  /** A Python int, which must be in this range. */
  static Value within(Value whole, long lowest, long highest) {
    boolean isSure =
        whole instanceof Value.Literal constant
            ? constant.bits() >= lowest && constant.bits() <= highest
            : lowest == Long.MIN_VALUE && highest == Long.MAX_VALUE;
    return isSure
        ? whole
        : Checked.call(
            "within",
            ElementType.PLAIN_INT,
            whole,
            Value.Literal.of(lowest),
            Value.Literal.of(highest));
  }

  private static Value cast(Value value, ElementType to) {
    if (value.element().dtype() == to.dtype()) {
      return value.as(to);
    }
    return new Value.Applied(ElementOperation.cast(value.element(), to), List.of(value)).as(to);
  }
}
