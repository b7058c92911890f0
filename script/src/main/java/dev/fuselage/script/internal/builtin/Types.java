package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Complex;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.ErrorValue;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Range;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Slice;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The built-in classes: what calling each one makes, and what is an instance of it. */
public final class Types {
  private static final String DIGITS = "\\d++(?:_\\d++)*+";

  private Types() {}

  /** Python's {@code isinstance}. */
  public static boolean isInstance(Object value, Object classes) {
    if (classes instanceof Tuple alternatives) {
      return alternatives.items().stream().anyMatch(one -> isInstance(value, one));
    }
    if (!(classes instanceof PyType type)) {
      throw ErrorClass.TYPE.error(
          "expected a type or a tuple of types, not " + Values.repr(classes));
    }
    return value instanceof PyObject object
        ? object.isInstanceOf(type.name())
        : Values.typeName(value).equals(type.name())
            || (value instanceof Boolean && type.name().equals("int"));
  }

  /** The exception class that a value such as {@code ValueError} is. */
  public static ErrorClass errorClass(Object value) {
    ErrorClass named = value instanceof PyType type ? ErrorClass.named(type.name()) : null;
    if (named == null) {
      throw ErrorClass.TYPE.error("exceptions must derive from BaseException");
    }
    return named;
  }

  /** Whether {@code except classes} catches an error. */
  public static boolean catches(Object classes, PythonError error) {
    return classes instanceof Tuple alternatives
        ? alternatives.items().stream().anyMatch(one -> catches(one, error))
        : error.errorClass() != ErrorClass.KEYBOARD_INTERRUPT
            && error.errorClass().isSubclassOf(errorClass(classes).pythonName());
  }

  /** Python's {@code int(value)}. */
  public static Object toInt(Object value) {
    if (value instanceof String text) {
      return parseInt(text, 10);
    }
    Object number = Numbers.unwrap(value);
    return number instanceof Double real
        ? Numbers.truncate(real)
        : Numbers.normalize(Numbers.toBigInteger(value));
  }

  /** Python's {@code float(value)}. */
  public static double toFloat(Object value) {
    if (!(value instanceof String text)) {
      return Numbers.toDouble(value);
    }
    String plain = text.strip().toLowerCase(Locale.ROOT);
    if (plain.matches("[+-]?(?:%1$s\\.?(?:%1$s)?|\\.%1$s)(?:e[+-]?%1$s)?".formatted(DIGITS))) {
      return Double.parseDouble(plain.replace("_", ""));
    }
    return switch (plain) {
      case "nan", "+nan", "-nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default ->
          throw ErrorClass.VALUE.error("could not convert string to float: " + Values.repr(text));
    };
  }

  static @Nullable Object define(String name) {
    return switch (name) {
      case "bool" -> type(name, "x=", a -> a.flag("x"));
      case "int" ->
          type(
              name,
              "x=, base=",
              a -> a.has("base") ? parseInt(a.text("x"), a.integer("base")) : toInt(orZero(a)));
      case "float" -> type(name, "x=", a -> toFloat(orZero(a)));
      case "complex" -> type(name, "real=, imag=", Types::complex);
      case "str" ->
          type(name, "object=", a -> a.isWritten("object") ? Values.str(a.get("object")) : "");
      case "tuple" -> type(name, "iterable=", a -> new Tuple(Values.items(a.get("iterable", ""))));
      case "list" -> type(name, "iterable=", a -> new PyList(Values.items(a.get("iterable", ""))));
      case "dict" -> type(name, "iterable=, **entries", a -> DictMethods.update(new Dict(), a));
      case "range" -> type(name, "first, stop=, step=", Types::range);
      case "slice" -> type(name, "first, stop=, step=", Types::slice);
      case "type" -> type(name, "object", a -> Values.object(a.get("object")).type());
      case "isinstance" ->
          new Builtin(name, "obj, classes", a -> isInstance(a.get("obj"), a.get("classes")));
      case "IOError", "EnvironmentError" -> errorType(ErrorClass.OS);
      default -> {
        ErrorClass error = ErrorClass.named(name);
        boolean isNumPys = error == ErrorClass.AXIS || error == ErrorClass.LINALG;
        yield error == null || isNumPys ? null : errorType(error);
      }
    };
  }

  /** The class that a script calls to make an exception. */
  public static PyType errorType(ErrorClass error) {
    return type(error.pythonName(), "*args", a -> ErrorValue.create(error, a.items("args")));
  }

  private static PyType type(String name, String parameters, Builtin.Body body) {
    return new PyType(name, new Builtin(name, parameters, body));
  }

  private static Object orZero(Arguments a) {
    return a.isWritten("x") ? a.get("x") : 0L;
  }

  private static Object parseInt(String text, int base) {
    String digits = text.strip().replaceAll("(?<=\\p{Alnum})_(?=\\p{Alnum})", "");
    if (digits.length() > Limits.INT_DIGITS) {
      throw ErrorClass.VALUE.error("an int is read from at most " + Limits.INT_DIGITS + " digits");
    }
    try {
      return Numbers.normalize(new BigInteger(digits, base));
    } catch (NumberFormatException malformed) {
      throw ErrorClass.VALUE.error(
          "invalid literal for int() with base " + base + ": " + Values.repr(text));
    }
  }

  /** Only parts that exist are added, since 0.0 + -0.0 would lose the sign. */
  public static Complex complex(Arguments a) {
    if (a.get("real") instanceof String) {
      throw PythonError.unsupported("a complex number from a str");
    }
    Object real = Numbers.unwrap(a.get("real", 0L));
    Complex first = Complex.of(real);
    if (!a.has("imag")) {
      return first;
    }
    Object imag = Numbers.unwrap(a.get("imag"));
    Complex second = Complex.of(imag);
    return new Complex(
        imag instanceof Complex ? first.real() - second.imag() : first.real(),
        real instanceof Complex ? first.imag() + second.real() : second.real());
  }

  private static Range range(Arguments a) {
    return a.isWritten("stop")
        ? new Range(a.whole("first"), a.whole("stop"), a.whole("step", 1))
        : new Range(0, a.whole("first"), 1);
  }

  private static Slice slice(Arguments a) {
    return a.isWritten("stop")
        ? new Slice(a.get("first"), a.get("stop"), a.get("step"))
        : new Slice(Singleton.NONE, a.get("first"), Singleton.NONE);
  }
}
