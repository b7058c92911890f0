package dev.fuselage.script.internal.builtin;

import dev.fuselage.Scalars;
import dev.fuselage.Ufunc;
import dev.fuselage.internal.element.ElementType;
import dev.fuselage.internal.element.ElementUfunc;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of {@code math} from floats to a float, before their results are checked. */
public final class FloatFunctions {
  private FloatFunctions() {}

  /** The function of one float that has this name, or null. */
  public static @Nullable DoubleUnaryOperator unary(String name) {
    return switch (name) {
      case "sqrt" -> Math::sqrt;
      case "cbrt" -> Math::cbrt;
      case "exp" -> Math::exp;
      case "expm1" -> Math::expm1;
      case "log" -> Math::log;
      case "log10" -> Math::log10;
      case "log1p" -> Math::log1p;
      case "sin" -> Math::sin;
      case "cos" -> Math::cos;
      case "tan" -> Math::tan;
      case "asin" -> Math::asin;
      case "acos" -> Math::acos;
      case "atan" -> Math::atan;
      case "sinh" -> Math::sinh;
      case "cosh" -> Math::cosh;
      case "tanh" -> Math::tanh;
      case "fabs" -> Math::abs;
      case "degrees" -> Math::toDegrees;
      case "radians" -> Math::toRadians;
      // The JDK lacks these.
      case "log2" -> of(Ufunc.LOG2);
      case "asinh" -> of(Ufunc.ARCSINH);
      case "acosh" -> of(Ufunc.ARCCOSH);
      case "atanh" -> of(Ufunc.ARCTANH);
      case "erf" -> of(Ufunc.ERF);
      case "erfc" -> Scalars::erfc;
      case "gamma" -> Scalars::gamma;
      case "lgamma" -> FloatFunctions::logGamma;
      default -> null;
    };
  }

  /** The function of two floats that has this name, or null. */
  public static @Nullable DoubleBinaryOperator binary(String name) {
    return switch (name) {
      case "pow" -> Math::pow;
      case "atan2" -> Math::atan2;
      case "hypot" -> Math::hypot;
      case "copysign" -> Math::copySign;
      case "fmod" -> (x, y) -> x % y;
      default -> null;
    };
  }

  /** Python takes a pole for an error of domain, which NaN stands for. */
  private static double logGamma(double x) {
    if (Double.isInfinite(x)) {
      return Double.POSITIVE_INFINITY;
    }
    return x <= 0 && x == Math.rint(x) ? Double.NaN : Scalars.gammaln(x);
  }

  private static DoubleUnaryOperator of(Ufunc ufunc) {
    LongBinaryOperator onBits =
        ElementUfunc.of(ufunc).on(ElementType.FLOAT64, ElementType.FLOAT64).function();
    return x -> Double.longBitsToDouble(onBits.applyAsLong(Double.doubleToRawLongBits(x), 0));
  }
}
