package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.FormatSpec;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.Operators;
import dev.fuselage.script.internal.value.PrefixOperator;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Traceable;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The names that every script has. */
public final class Builtins {
  public static final Namespace NAMESPACE = new Namespace("builtins", Builtins::define);

  private static final Set<String> MISSING =
      Set.of(
          ("ascii bin bytearray bytes callable chr compile dir eval exec exit frozenset globals hash help"
                  + " hex id input issubclass locals memoryview object oct open ord quit set setattr super vars")
              .split(" "));

  private Builtins() {}

  /** Whether Python has a built-in of this name that scripts lack. */
  public static boolean isMissing(String name) {
    return MISSING.contains(name);
  }

  /** The name of the built-in function or class that a value is, or null if it is none. */
  public static @Nullable String nameOf(@Nullable Object value) {
    String name =
        value instanceof Builtin function
            ? function.name()
            : value instanceof PyType type ? type.name() : null;
    return name != null && NAMESPACE.attribute(name) == value ? name : null;
  }

  private static @Nullable Object define(String name) {
    return switch (name) {
      case "__name__" -> "__main__";
      case "Ellipsis" -> Singleton.ELLIPSIS;
      case "print" ->
          Builtin.procedure(name, "*values, sep=, end=, flush=, file!", Builtins::print);
      case "len" -> new Builtin(name, "obj", a -> Values.object(a.get("obj")).length());
      case "repr" -> new Builtin(name, "obj", a -> Values.repr(a.get("obj")));
      case "getattr" -> new Builtin(name, "obj, name, default=", Builtins::attribute);
      case "hasattr" ->
          new Builtin(
              name, "obj, name", a -> Attributes.find(a.get("obj"), a.text("name")) != null);
      case "format" ->
          new Builtin(
              name, "value, spec=", a -> FormatSpec.format(a.get("value"), a.text("spec", "")));

      case "abs" ->
          new Builtin(name, "x", a -> Operators.prefix(PrefixOperator.ABSOLUTE, a.get("x")));
      case "pow" ->
          new Builtin(
              name,
              "base, exp, mod!",
              a -> Operators.binary(Operator.POWER, a.get("base"), a.get("exp")));
      case "divmod" -> new Builtin(name, "x, y", Builtins::divmod);
      case "round" -> new Builtin(name, "number, ndigits=", Builtins::round);
      default -> {
        Object function = Iterables.define(name);
        yield function != null ? function : Types.define(name);
      }
    };
  }

  private static void print(Arguments a) {
    StringJoiner line = new StringJoiner(a.text("sep", " "), "", a.text("end", "\n"));
    for (Object value : a.items("values")) {
      line.add(Values.str(value));
    }
    a.host().print(line.toString());
  }

  private static Object attribute(Arguments a) {
    return a.isWritten("default")
        ? Objects.requireNonNullElse(
            Attributes.find(a.get("obj"), a.text("name")), a.get("default"))
        : Attributes.get(a.get("obj"), a.text("name"));
  }

  private static Tuple divmod(Arguments a) {
    return Tuple.of(
        Operators.binary(Operator.FLOOR_DIVIDE, a.get("x"), a.get("y")),
        Operators.binary(Operator.MODULO, a.get("x"), a.get("y")));
  }

  private static Object round(Arguments a) {
    Object given = a.get("number");
    if (Traceable.among(given) instanceof Traceable traced) {
      return a.has("ndigits")
          ? a.invoke(Attributes.get(traced, "round"), a.get("ndigits"))
          : MathModule.wholeOf(traced, "rint", a);
    }
    Object number = Numbers.unwrap(given);
    if (!Numbers.isReal(number)) {
      throw Values.lacks(given, "cannot be rounded by round()");
    }
    if (!a.has("ndigits")) {
      return number instanceof Double real
          ? Numbers.truncate(Math.rint(real))
          : Operators.prefix(PrefixOperator.PLUS, number);
    }
    if (given instanceof PyObject scalar) {
      return a.invoke(Attributes.get(scalar, "round"), a.get("ndigits"));
    }
    if (number instanceof Double real && !Double.isFinite(real)) {
      return real;
    }
    BigDecimal exact = Numbers.exact(number);
    int digits =
        Math.clamp(Numbers.toClampedLong(a.get("ndigits")), -exact.precision() - 1, exact.scale());
    BigDecimal rounded = exact.setScale(digits, RoundingMode.HALF_EVEN);
    return number instanceof Double real
        ? Math.copySign(rounded.doubleValue(), real)
        : Numbers.normalize(rounded.toBigInteger());
  }
}
