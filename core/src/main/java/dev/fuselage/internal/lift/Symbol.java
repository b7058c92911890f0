package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.lang.constant.DirectMethodHandleDesc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the lifter knows of a value in a variable or on the JVM's stack. */
sealed interface Symbol {
  /** Its class, if it is an object. */
  default Class<?> type() {
    return Object.class;
  }

  /** An int, a long, a float or a double. An int that is 0 or 1 may be held as a bool. */
  record Scalar(Value value) implements Symbol {}

  /** The result of a comparison instruction, which the branch after it takes apart. */
  record Compared(Value left, Value right, boolean nanIsGreater) implements Symbol {}

  /** The int that a {@code compareTo} gives, of which only the sign is known. */
  record Sign(Value value) implements Symbol {
    /** That of two tuples of integers, in which the first scalars count most. */
    static Sign of(List<Value> left, List<Value> right) {
      Value sign = left.getFirst().builder().constant(ScalarType.I32, 0);
      for (int i = left.size() - 1; i >= 0; i--) {
        Value greater = left.get(i).gt(right.get(i)).select(sign.like(1), sign);
        sign = left.get(i).lt(right.get(i)).select(sign.like(-1), greater);
      }
      return new Sign(sign);
    }
  }

  /** A string that may differ from element to element, as its code; see {@link Strings}. */
  record Label(Value code) implements Symbol {
    @Override
    public Class<?> type() {
      return String.class;
    }
  }

  /** A boxed primitive. */
  record Box(Class<?> type, Value value) implements Symbol {}

  /** A number that is one of several kinds of box, each where its condition holds. */
  record Mixed(List<Case> cases) implements Symbol {
    record Case(Box box, Value holds) {}

    @Override
    public Class<?> type() {
      return Number.class;
    }
  }

  /** A constant of an enum. */
  record Member(Class<?> type, Value ordinal) implements Symbol {
    public Member {
      ordinal = Primitives.widen(ordinal); // a choice between 0 and 1 comes as a bool
    }
  }

  /** An object or array that never changes, as the symbols of its fields or elements. */
  record Frozen(Class<?> type, List<Symbol> parts) implements Symbol {}

  /** An object or array that the lambda made, whose parts are in the {@link State}. */
  record Allocated(Class<?> type, int serial) implements Symbol {}

  /** An object from outside, whose fields are read when the operation is called. */
  record Captured(Class<?> type, Source source) implements Symbol {}

  /**
   * A view of an array from outside: a Java array, an NdArray, a Vec or a Cell.
   *
   * @param offset in bytes from the array's first element; it and the sizes are I64
   */
  record Memory(
      Class<?> type,
      Source source,
      DType dtype,
      Class<?> elementType,
      Value offset,
      List<Value> shape,
      List<Value> strides)
      implements Symbol {
    Memory with(Class<?> as, Value newOffset, List<Value> newShape, List<Value> newStrides) {
      return new Memory(as, source, dtype, elementType, newOffset, newShape, newStrides);
    }
  }

  /** A lambda whose one method has this name, and calls {@code target} as {@code home} sees it. */
  record Closure(
      Class<?> type,
      String method,
      DirectMethodHandleDesc target,
      Class<?> home,
      List<Symbol> captured)
      implements Symbol {}

  /** A string, as text and the numbers between. With any, it can only be an exception's message. */
  record Text(List<String> literals, List<Box> numbers) implements Symbol {
    @Override
    public Class<?> type() {
      return String.class;
    }
  }

  /** An exception that is about to be thrown. */
  record Raised(Class<?> type, @Nullable Text message) implements Symbol {}

  /** Java's null. */
  enum Null implements Symbol {
    NULL
  }
}
