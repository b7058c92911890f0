package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.Operators;
import dev.fuselage.script.internal.value.Traceable;
import java.math.BigInteger;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Python's {@code math} module, which raises where NumPy would give NaN or an infinity. */
public final class MathModule {
  public static final Namespace NAMESPACE = new Namespace("math", MathModule::define);

  private MathModule() {}

  private static @Nullable Object define(String name) {
    return switch (name) {
      case "pi" -> Math.PI;
      case "e" -> Math.E;
      case "tau" -> Math.TAU;
      case "inf" -> Double.POSITIVE_INFINITY;
      case "nan" -> Double.NaN;
      case "isnan" -> ofFloat(name, Double::isNaN);
      case "isinf" -> ofFloat(name, Double::isInfinite);
      case "isfinite" -> ofFloat(name, Double::isFinite);
      case "isclose" -> new Builtin(name, "a, b, *, rel_tol=, abs_tol=", MathModule::isClose);
      case "log" -> new Builtin(name, "x, base=", MathModule::logarithm);
      default -> {
        if (FloatFunctions.unary(name) instanceof DoubleUnaryOperator function) {
          yield ofFloat(name, x -> unary(function, x));
        }
        if (FloatFunctions.binary(name) instanceof DoubleBinaryOperator function) {
          yield new Builtin(name, "x, y", a -> binary(function, a));
        }
        yield ofInts(name);
      }
    };
  }

  private static @Nullable Builtin ofInts(String name) {
    return switch (name) {
      case "floor" -> rounding(name, Math::floor);
      case "ceil" -> rounding(name, Math::ceil);
      case "trunc" -> rounding(name, x -> x);
      case "isqrt" -> new Builtin(name, "n", a -> Numbers.normalize(natural(a, "n").sqrt()));
      case "factorial" -> new Builtin(name, "n", a -> factorial(natural(a, "n")));

      case "gcd" -> new Builtin(name, "*integers", MathModule::gcd);
      case "prod" -> new Builtin(name, "iterable, *, start=", MathModule::product);
      default -> null;
    };
  }

  private static double unary(DoubleUnaryOperator function, double x) {
    return checked(function.applyAsDouble(x), x, 0);
  }

  private static Builtin ofFloat(String name, DoubleFunction<Object> function) {
    return new Builtin(name, "x", a -> apply(name, function, a.get("x")));
  }

  private static Object apply(String name, DoubleFunction<Object> function, Object x) {
    return x instanceof Traceable traced && traced.isTraced()
        ? traced.onFloats(name.equals("lgamma") ? "gammaln" : name, x)
        : function.apply(Numbers.toDouble(x));
  }

  private static Object binary(DoubleBinaryOperator function, Arguments a) {
    if (Traceable.among(a.get("x"), a.get("y")) instanceof Traceable traced) {
      return traced.onFloats(a.function(), a.get("x"), a.get("y"));
    }
    double x = a.real("x");
    double y = a.real("y");
    return checked(function.applyAsDouble(x, y), x, y);
  }

  private static Builtin rounding(String name, DoubleUnaryOperator function) {
    return new Builtin(
        name,
        "x",
        a -> {
          if (Traceable.among(a.get("x")) instanceof Traceable traced) {
            return wholeOf(traced, name, a);
          }
          return Numbers.isInt(Numbers.unwrap(a.get("x")))
              ? Types.toInt(a.get("x"))
              : Numbers.truncate(function.applyAsDouble(a.real("x")));
        });
  }

  /** A traced scalar as an int64, once the ufunc of this name has rounded it. */
  static Object wholeOf(Traceable scalar, String rounding, Arguments a) {
    return a.invoke(Attributes.get(scalar.onFloats(rounding, scalar), "astype"), "int64");
  }

  private static double checked(double result, double x, double y) {
    boolean infinite = Double.isInfinite(result) && Double.isFinite(x) && Double.isFinite(y);
    boolean pole = infinite && (x == 0 || Math.abs(x) == 1);
    if (pole || (Double.isNaN(result) && !Double.isNaN(x) && !Double.isNaN(y))) {
      throw ErrorClass.VALUE.error("math domain error");
    }
    if (infinite) {
      throw ErrorClass.OVERFLOW.error("math range error");
    }
    return result;
  }

  private static Object logarithm(Arguments a) {
    Object natural = apply("log", MathModule::log, a.get("x"));
    return a.has("base")
        ? Operators.binary(Operator.DIVIDE, natural, apply("log", MathModule::log, a.get("base")))
        : natural;
  }

  private static double log(double x) {
    return checked(Math.log(x), x, 0);
  }

  private static boolean isClose(Arguments a) {
    double x = a.real("a");
    double y = a.real("b");
    double relative = a.real("rel_tol", 1e-9) * Math.max(Math.abs(x), Math.abs(y));
    double gap = Math.abs(x - y);
    return x == y || (Double.isFinite(gap) && gap <= Math.max(relative, a.real("abs_tol", 0)));
  }

  private static BigInteger natural(Arguments a, String name) {
    BigInteger value = Numbers.toBigInteger(a.get(name));
    if (value.signum() < 0) {
      throw ErrorClass.VALUE.error(a.function() + "() is not defined for negative values");
    }
    return value;
  }

  private static Object factorial(BigInteger n) {
    Limits.checkIntBits(n.bitLength() * n.doubleValue());
    BigInteger product = BigInteger.ONE;
    for (long factor = 2; factor <= n.longValue(); factor++) {
      product = product.multiply(BigInteger.valueOf(factor));
    }
    return Numbers.normalize(product);
  }

  private static Object gcd(Arguments a) {
    return Numbers.normalize(
        a.items("integers").stream()
            .map(Numbers::toBigInteger)
            .reduce(BigInteger.ZERO, BigInteger::gcd));
  }

  private static Object product(Arguments a) {
    return a.items("iterable").stream()
        .reduce(a.get("start", 1L), (x, y) -> Operators.binary(Operator.MULTIPLY, x, y));
  }
}
