package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Complex;
import dev.fuselage.script.internal.value.NamedTuple;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A NumPy function's arguments. */
final class Args extends Arguments {
  private Args(Arguments arguments) {
    super(arguments);
  }

  /**
   * Defines a function. Arrays that it returns, also in lists, become script values; see {@link
   * #result}. A parameter {@code device} places the result.
   */
  static Builtin function(String name, String parameters, Function<Args, Object> body) {
    return new Builtin(
        name,
        parameters,
        arguments ->
            inOrderOfDtype(
                ArrayApi.placed(result(body.apply(new Args(arguments))), arguments), arguments));
  }

  private static Object inOrderOfDtype(Object result, Arguments arguments) {
    return result instanceof ArrayValue array && arguments.has("dtype")
        ? array.with(Endianness.of(arguments.get("dtype")))
        : result;
  }

  /** Defines a function whose result is an array even if it has no axes. */
  static Builtin arrayFunction(String name, String parameters, Function<Args, NdArray> body) {
    return function(name, parameters, a -> ArrayValue.of(body.apply(a)));
  }

  static Builtin procedure(String name, String parameters, Consumer<Args> effect) {
    return Builtin.procedure(name, parameters, arguments -> effect.accept(new Args(arguments)));
  }

  /** An array with no axes is a scalar, and a Java list is a tuple. */
  static Object result(Object value) {
    if (value instanceof NdArray array) {
      return ArrayValue.result(array);
    }
    if (!(value instanceof List<?> items)) {
      return value;
    }
    List<Object> results = new ArrayList<>(items.size());
    for (Object item : items) {
      results.add(result(item));
    }
    return new Tuple(results);
  }

  /** A named tuple of results, as in {@code namedResult("QRResult", "Q, R", q, r)}. */
  static Tuple namedResult(String className, String fields, Object... values) {
    return NamedTuple.of(className, fields, Arrays.stream(values).map(Args::result).toArray());
  }

  /** The argument that most functions call {@code a}. */
  NdArray array() {
    return array("a");
  }

  NdArray array(String name) {
    return Conversions.array(get(name));
  }

  @Nullable NdArray arrayOrNull(String name) {
    return has(name) ? array(name) : null;
  }

  /** An argument that is written to. */
  NdArray target(String name) {
    return ArrayValue.target(get(name));
  }

  Object operand(String name) {
    return Conversions.operand(get(name));
  }

  /** A real number, where NumPy would also take an array or a complex one. */
  double scalar(String name, double absent) {
    if (Numbers.unwrap(get(name)) instanceof Complex) {
      throw unsupported("a complex number", name);
    }
    return has(name) ? Numbers.toDouble(single(name)) : absent;
  }

  @Nullable Double scalarOrNull(String name) {
    return has(name) ? scalar(name, 0) : null;
  }

  /** One value, where NumPy would also take an array. */
  Object single(String name) {
    if (Conversions.isMoreThanANumber(get(name))) {
      throw unsupported("an array", name);
    }
    return get(name);
  }

  /** The error for a form of an argument that NumPy takes and scripts do not. */
  PythonError unsupported(String form, String name) {
    return PythonError.unsupported(
        form + " as the argument '" + name + "' of " + function() + "()");
  }

  /** A count, for the few functions in which NumPy truncates a float. */
  Object truncated(String name) {
    return Numbers.unwrap(get(name)) instanceof Double real ? Numbers.truncate(real) : get(name);
  }

  long[] longs(String name) {
    return has(name) ? Conversions.longs(get(name)) : new long[0];
  }

  int[] ints(String name) {
    return has(name) ? Conversions.ints(get(name)) : new int[0];
  }

  /** The integers of {@code *name}, which may also be given as one sequence. */
  long[] spreadLongs(String name) {
    List<Object> items = items(name);
    return items.equals(List.of(Singleton.NONE))
        ? new long[0]
        : Conversions.longs(items.size() == 1 ? items.getFirst() : get(name));
  }

  DType dtype(DType absent) {
    return has("dtype") ? DTypeValue.read(get("dtype")) : absent;
  }

  /** {@code axis} and {@code keepdims}. */
  Axes axes() {
    Axes axes = has("axis") ? Axes.of(ints("axis")) : Axes.all();
    return flag("keepdims") ? axes.keepDims() : axes;
  }

  /** Applies a function along {@code axis}, or to the flattened array if that is None. */
  NdArray along(int defaultAxis, BiFunction<NdArray, Integer, NdArray> function) {
    return isWritten("axis") && !has("axis")
        ? function.apply(array().ravel(), 0)
        : function.apply(array(), integer("axis", defaultAxis));
  }

  /** As {@link #along}, where None is the default. */
  NdArray alongOrFlat(BiFunction<NdArray, Integer, NdArray> function) {
    return function.apply(
        has("axis") && array().ndim() > 0 ? array() : array().ravel(), integer("axis", 0));
  }

  /**
   * One of {@code choices}, of which the first is the default. One that ends in {@code !} is
   * NumPy's, but is refused as unsupported.
   */
  String choice(String name, String... choices) {
    String given = text(name, choices[0]);
    if (given.equals(choices[0])) {
      return given;
    }
    List<String> known = Arrays.stream(choices).map(choice -> choice.replace("!", "")).toList();
    if (!known.contains(given)) {
      throw ErrorClass.VALUE.error(
          name + " must be one of " + known + ", not " + Values.repr(given));
    }
    if (choices[known.indexOf(given)].endsWith("!")) {
      throw unsupported(Values.repr(given), name);
    }
    return given;
  }

  /** {@code order}, of which NumPy takes either case. */
  MemoryOrder order(MemoryOrder absent) {
    return has("order")
        ? MemoryOrder.valueOf(
            choice("order", "C", "F", "A", "K", "c", "f", "a", "k").toUpperCase(Locale.ROOT))
        : absent;
  }

  /** As {@link #into}, for the functions that hold {@code out} to the rule {@code casting}. */
  Object castInto(NdArray result) {
    if (has("out")) {
      DTypeFunctions.requireCast(
          result.dtype(), ArrayValue.target(out()).dtype(), text("casting", "same_kind"));
    }
    return into(result);
  }

  /** {@code out}, which a ufunc also takes in a tuple. */
  Object out() {
    if (get("out") == Singleton.ELLIPSIS) {
      throw unsupported("...", "out");
    }
    return get("out") instanceof Tuple(List<Object> items) && items.size() == 1
        ? items.getFirst()
        : get("out");
  }

  /** The result, or {@code out} once the result is written to it. */
  Object into(NdArray result) {
    if (!has("out")) {
      return result;
    }
    NdArray target = ArrayValue.target(out());
    if (!Arrays.equals(target.shape(), result.shape())) {
      throw ErrorClass.VALUE.error(
          "out has shape "
              + Tuple.ofInts(target.shape()).repr()
              + ", but the result has "
              + Tuple.ofInts(result.shape()).repr());
    }
    target.assign(result);
    return out();
  }
}
