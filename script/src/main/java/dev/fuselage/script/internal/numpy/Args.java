package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.NdArray;
import dev.fuselage.Order;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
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
   * #result}.
   */
  static Builtin function(String name, String parameters, Function<Args, Object> body) {
    return new Builtin(name, parameters, arguments -> result(body.apply(new Args(arguments))));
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
    return switch (value) {
      case NdArray array -> ArrayValue.result(array);
      case List<?> items -> new Tuple(items.stream().map(Args::result).toList());
      default -> value;
    };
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

  @Nullable Double realOrNull(String name) {
    return has(name) ? real(name) : null;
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
    return has("axis")
        ? function.apply(array(), integer("axis"))
        : function.apply(array().ravel(), 0);
  }

  /** One of {@code choices}, of which the first is the default. */
  String choice(String name, String... choices) {
    String given = text(name, choices[0]);
    if (!List.of(choices).contains(given)) {
      throw ErrorClass.VALUE.error(
          name + " must be one of " + List.of(choices) + ", not " + Values.repr(given));
    }
    return given;
  }

  Order order() {
    return choice("order", "C", "F", "A", "K").equals("F") ? Order.F : Order.C;
  }

  /** The result, or {@code out} once the result is written to it. */
  Object into(NdArray result) {
    if (!has("out")) {
      return result;
    }
    if (!Arrays.equals(target("out").shape(), result.shape())) {
      throw ErrorClass.VALUE.error(
          "out has shape "
              + Tuple.ofInts(target("out").shape()).repr()
              + ", but the result has "
              + Tuple.ofInts(result.shape()).repr());
    }
    target("out").assign(result);
    return get("out");
  }
}
