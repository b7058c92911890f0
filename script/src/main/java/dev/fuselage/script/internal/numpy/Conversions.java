package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Complex;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Range;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Traceable;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.List;

/** Reads Python values as what the Java API takes. */
public final class Conversions {
  static final int MAX_RANK = 64;

  private Conversions() {}

  /** {@code np.asarray(value)}. */
  public static NdArray array(Object value) {
    if (value instanceof ArrayValue given) {
      return given.array();
    }
    try {
      return Nd.asarray(element(value, 0));
    } catch (ArithmeticException tooLarge) {
      throw PythonError.unsupported("the dtype object, for integers beyond 64 bits,");
    }
  }

  /** The array, evaluated unless it is traced, for work that takes its parts in turn. */
  static NdArray stored(Object value) {
    NdArray array = array(value);
    return TracedArrays.isTraced(array) ? array : array.eval();
  }

  /** The Python number that a NumPy scalar stands for, unless it is traced. */
  static Object plain(Object value) {
    return Traceable.among(value) != null ? value : Numbers.unwrap(value);
  }

  /** {@code np.asarray(value, dtype)}. */
  static NdArray array(Object value, DType dtype) {
    if (value instanceof ArrayValue given) {
      return given.dtype().equals(dtype) ? given.array() : given.array().astype(dtype);
    }
    return dtype instanceof StructType struct
        ? StructValues.array(value, struct)
        : Nd.array(element(value, 0), dtype);
  }

  /** An array, or a Java number that stays weak, or nested lists of both. */
  public static Object operand(Object value) {
    if (value instanceof ArrayValue given) {
      return given.array();
    }
    if (Numbers.isReal(value)) {
      return value;
    }
    if (!isOperand(value) && !(value instanceof String)) {
      throw Values.lacks(value, "cannot be an element of an array");
    }
    return element(value, 0);
  }

  static boolean isOperand(Object value) {
    return value instanceof ArrayValue
        || Numbers.isNumber(value)
        || value instanceof Sequence
        || value instanceof Range;
  }

  /** Whether it is an operand, but no single number. */
  static boolean isMoreThanANumber(Object value) {
    return isOperand(value) && !Numbers.isNumber(Numbers.unwrap(value));
  }

  /** The Python number that is the only element. */
  static Object number(NdArray array) {
    Object item = array.item();
    return item instanceof dev.fuselage.type.Complex(double real, double imag)
        ? new Complex(real, imag)
        : item;
  }

  /** The array, to be read as true or false. */
  static NdArray truths(NdArray array) {
    if (array.dtype() instanceof StructType struct && struct.fields().size() > 1) {
      throw PythonError.unsupported("the truth value of a struct");
    }
    return array;
  }

  /** One integer, or a sequence of them. */
  static long[] longs(Object value) {
    if (Numbers.isReal(Numbers.unwrap(value))) {
      return new long[] {Numbers.toLong(value)};
    }
    List<Object> items = Values.items(value);
    long[] longs = new long[items.size()];
    for (int i = 0; i < longs.length; i++) {
      longs[i] = Numbers.toLong(items.get(i));
    }
    return longs;
  }

  static int[] ints(Object value) {
    long[] longs = longs(value);
    int[] ints = new int[longs.length];
    for (int i = 0; i < ints.length; i++) {
      ints[i] = Numbers.toInt(longs[i]);
    }
    return ints;
  }

  static List<NdArray> arrays(Object sequence) {
    List<NdArray> arrays = new ArrayList<>();
    for (Object item : Values.items(sequence)) {
      arrays.add(array(item));
    }
    return arrays;
  }

  static void checkDepth(int depth) {
    if (depth == MAX_RANK) {
      throw ErrorClass.VALUE.error("a sequence is nested more than " + MAX_RANK + " deep");
    }
  }

  private static Object element(Object value, int depth) {
    return switch (value) {
      case ArrayValue array -> array.array();
      case Number _, Boolean _ -> value;
      case Complex(double real, double imag) -> new dev.fuselage.type.Complex(real, imag);
      case Poly1d polynomial -> polynomial.coefficients();
      case Range range -> Nd.arange(range.start(), range.stop(), range.step());
      case Sequence sequence -> {
        checkDepth(depth);
        List<Object> items = new ArrayList<>(sequence.items().size());
        for (Object item : sequence.items()) {
          items.add(element(item, depth + 1));
        }
        yield items;
      }
      case String _ -> throw PythonError.unsupported("an array of str");
      default ->
          throw PythonError.unsupported(
              "the dtype object, for an array of " + Values.typeName(value) + ",");
    };
  }
}
