package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** The questions that Python can ask of any value. */
public final class Values {
  private Values() {}

  public static String typeName(Object value) {
    return switch (value) {
      case PyObject object -> object.typeName();
      case Boolean _ -> "bool";
      case Double _ -> "float";
      case String _ -> "str";
      default -> "int";
    };
  }

  /** Python's {@code repr}. */
  public static String repr(Object value) {
    return switch (value) {
      case PyObject object -> object.repr();
      case Boolean flag -> flag ? "True" : "False";
      case Double real -> FloatText.repr(real);
      case String text -> Strings.quote(text);
      case BigInteger big -> Ints.decimal(big);
      default -> value.toString();
    };
  }

  /** Python's {@code str}, which is what {@code print} shows. */
  public static String str(Object value) {
    if (value instanceof PyObject object) {
      return object.str();
    }
    return value instanceof String text ? text : repr(value);
  }

  public static boolean isTrue(Object value) {
    if (value instanceof Boolean flag) {
      return flag;
    }
    if (value instanceof PyObject object) {
      return object.isTrue();
    }
    return value instanceof String text ? !text.isEmpty() : ((Number) value).doubleValue() != 0;
  }

  /** The value under the protocol of {@link PyObject}, whose defaults raise Python's errors. */
  public static PyObject object(Object value) {
    if (value instanceof PyObject object) {
      return object;
    }
    return value instanceof String text ? new Strings(text) : () -> typeName(value);
  }

  /** The items of an iterable, in a new list. */
  public static List<Object> items(Object iterable) {
    if (iterable instanceof Sequence sequence) {
      return new ArrayList<>(sequence.items());
    }
    if (iterable instanceof Range range) {
      Limits.checkLength((double) range.length());
    }
    List<Object> items = new ArrayList<>();
    for (Object item : each(iterable)) {
      Limits.checkLength(items.size() + 1);
      items.add(item);
    }
    return items;
  }

  /** One pass over an iterable, which stops if the thread is interrupted. */
  public static Iterable<Object> each(Object iterable) {
    return new Generator("iterator", object(iterable).iterator());
  }

  /** The TypeError for an operation that the value's type lacks. */
  public static PythonError lacks(Object value, String complaint) {
    return ErrorClass.TYPE.error("'" + typeName(value) + "' object " + complaint);
  }
}
