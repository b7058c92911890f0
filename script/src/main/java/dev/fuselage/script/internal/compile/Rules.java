package dev.fuselage.script.internal.compile;

import dev.fuselage.Ufunc;
import dev.fuselage.internal.element.ElementType;
import dev.fuselage.script.internal.numpy.UfuncValue;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.PrefixOperator;
import java.util.List;

/** The rules of operators, of indexing, and of the bookkeeping of loops. */
enum Rules implements Rule {
  /** The operand itself. */
  SAME,
  NOT,

  /** A view, or its element if it has no axes. */
  ITEM,
  /** As {@link #ITEM}, where an element might be one that a pending store is to change. */
  ITEM_AFTER_STORE,
  /** A place and a value give what is to be stored. */
  STORED,
  /** As {@link #STORED}, for a store that must not fail, and so is of one element. */
  STORED_AMONG_OTHERS,
  /** An array and a constant axis give its extent. */
  EXTENT,
  SIZE,
  RANK,
  /** An array, whose rank must be the constant after it. */
  WITH_RANK,
  /** Checks that two ints are equal. */
  EQUAL_LENGTH,
  /** An argument of {@code range}, as a Python int. */
  WHOLE,
  RANGE_LENGTH,
  /** The lesser of two ints. */
  SHORTER,
  /** {@code a + b * c} of ints, unchecked, as {@link Columns} computes a counter. */
  MULTIPLY_ADD;

  static final String READ_AFTER_STORE = "reads an array in a target after it has written one";

  static Rule of(Operator operator) {
    return operands -> Arithmetic.binary(operator, operands.get(0), operands.get(1));
  }

  /** As {@link #of(Operator)}, but Python's ints wrap around, unchecked. */
  static Rule wrapping(Operator operator) {
    return operands ->
        operands.get(0).type() == Type.Scalar.of(ElementType.PLAIN_INT)
            ? Arithmetic.plain(UfuncValue.of(operator).ufunc(), operands.get(0), operands.get(1))
            : of(operator).apply(operands);
  }

  static Rule of(PrefixOperator operator) {
    return operands -> Arithmetic.prefix(operator, operands.getFirst());
  }

  @Override
  public Value apply(List<Value> operands) {
    Value first = operands.getFirst();
    Value last = operands.getLast();
    return switch (this) {
      case SAME -> first;
      case NOT -> Arithmetic.plain(Ufunc.LOGICAL_NOT, Casts.truth(first));
      case ITEM -> first.array().axesLeft() == 0 ? new Value.Loaded(first) : first;
      case ITEM_AFTER_STORE -> require(first.array().axesLeft() > 0, first, READ_AFTER_STORE);
      case STORED ->
          first.array().axesLeft() == 0 ? Casts.stored(last, first.array().element()) : last;
      case STORED_AMONG_OTHERS ->
          require(
              first.array().axesLeft() == 0,
              STORED.apply(operands),
              "assigns to a slice among other targets");
      case EXTENT -> extent(first, last);
      case SIZE -> size(first);
      case RANK -> Value.Literal.of(first.array().axesLeft());
      case WITH_RANK ->
          require(
              first.array().axesLeft() == ((Value.Literal) last).bits(),
              first,
              "unpacks the wrong number of items");
      case EQUAL_LENGTH -> Checked.call("within", ElementType.PLAIN_INT, first, last, last);
      case WHOLE ->
          require(
              !first.element().dtype().isFloat(), Casts.toInt(first), "takes a float for an int");
      case RANGE_LENGTH ->
          Checked.call("rangeLength", ElementType.PLAIN_INT, first, operands.get(1), last);
      case SHORTER -> Arithmetic.plain(Ufunc.MINIMUM, first, last);
      case MULTIPLY_ADD -> multiplyAdd(first, operands.get(1), last);
    };
  }

  private static Value extent(Value array, Value axis) {
    int rank = array.array().axesLeft();
    if (axis instanceof Value.Literal(ElementType type, long number)
        && type == ElementType.PLAIN_INT
        && number >= -rank
        && number < rank) {
      return Subscripts.extent(array, Math.floorMod(number, rank));
    }
    throw new Refusal("indexes a shape with something other than a constant axis");
  }

  private static Value size(Value array) {
    Value size = Subscripts.extent(array, 0);
    for (int axis = 1; axis < array.array().axesLeft(); axis++) {
      size = Arithmetic.plain(Ufunc.MULTIPLY, size, Subscripts.extent(array, axis));
    }
    return size;
  }

  private static Value multiplyAdd(Value start, Value times, Value step) {
    boolean isOne = step instanceof Value.Literal constant && constant.bits() == 1;
    return Arithmetic.plain(
        Ufunc.ADD, start, isOne ? times : Arithmetic.plain(Ufunc.MULTIPLY, times, step));
  }

  private static Value require(boolean condition, Value value, String otherwise) {
    if (!condition) {
      throw new Refusal(otherwise);
    }
    return value;
  }
}
