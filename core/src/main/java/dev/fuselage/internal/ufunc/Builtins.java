package dev.fuselage.internal.ufunc;

import static dev.fuselage.internal.ufunc.Formula.binary;
import static dev.fuselage.internal.ufunc.Formula.math;
import static dev.fuselage.internal.ufunc.Formula.ternary;
import static dev.fuselage.internal.ufunc.Formula.unary;
import static dev.fuselage.internal.ufunc.Typing.*;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.Value;

/** The table of built-in ufuncs, by NumPy's names. A switch links only the rows that are used. */
final class Builtins {
  private Builtins() {}

  @SuppressWarnings("checkstyle:MethodLength") // one table
  static Formula formula(String name) {
    return switch (name) {
      case "add" -> binary(ANY, Reals::add).commutes(Neutral.ZERO);
      case "subtract" -> binary(NOT_BOOL, Value::sub);
      case "multiply" -> binary(ANY, Reals::multiply).commutes(Neutral.ONE);
      case "divide" -> binary(QUOTIENT, Value::div);
      case "floor_divide" -> binary(NUMBER, Divisions::floorDivide);
      case "remainder" -> binary(NUMBER, Divisions::remainder);
      case "floor_divide_by_power_of_two" ->
          binary(NUMBER, (a, b) -> a.shiftRight(b.trailingZeros()));
      case "remainder_by_power_of_two" -> binary(NUMBER, (a, b) -> a.and(b.sub(1)));
      case "fmod" -> binary(NUMBER, Value::rem);
      case "power" -> binary(NUMBER, Reals::power);
      case "float_power" -> binary(DOUBLE, Reals::power);
      case "gcd" -> binary(INTEGER, Integers::gcd).commutes(Neutral.ZERO);
      case "lcm" -> binary(INTEGER, Integers::lcm);
      case "negative" -> unary(NOT_BOOL, Value::neg);
      case "positive" -> unary(NOT_BOOL, x -> x);
      case "conjugate" -> unary(NUMBER, x -> x);
      case "absolute" -> unary(ANY, x -> Reals.isBool(x) ? x : x.abs());
      case "fabs" -> unary(FLOAT, Value::abs);
      case "sign" -> unary(NOT_BOOL, Reals::sign);
      case "square" -> unary(NUMBER, x -> x.mul(x));
      case "cube" -> unary(NUMBER, x -> x.mul(x).mul(x));
      case "fourth_power" -> unary(NUMBER, x -> x.mul(x).mul(x.mul(x)));
      case "squared_magnitude" -> unary(NUMBER, x -> x.mul(x));
      case "reciprocal" -> unary(NUMBER, x -> x.like(1).div(x));
      case "heaviside" -> binary(FLOAT, Reals::heaviside);

      case "minimum" -> binary(ANY, Reals::minimum).commutes(Neutral.HIGHEST);
      case "maximum" -> binary(ANY, Reals::maximum).commutes(Neutral.LOWEST);
      case "fmin" -> binary(ANY, Reals::fmin).commutes(Neutral.NAN_OR_HIGHEST);
      case "fmax" -> binary(ANY, Reals::fmax).commutes(Neutral.NAN_OR_LOWEST);

      case "where" -> ternary(CHOICE, x -> x.get(0).select(x.get(1), x.get(2))).onHalves();

      case "equal" -> binary(COMPARISON, Integers::equal);
      case "not_equal" -> binary(COMPARISON, (a, b) -> Integers.equal(a, b).not());
      case "less" -> binary(COMPARISON, Integers::less);
      case "less_equal" -> binary(COMPARISON, Integers::lessEqual);
      case "greater" -> binary(COMPARISON, (a, b) -> Integers.less(b, a));
      case "greater_equal" -> binary(COMPARISON, (a, b) -> Integers.lessEqual(b, a));

      case "logical_and" -> binary(LOGIC, Value::and).commutes(Neutral.ONE);
      case "logical_or" -> binary(LOGIC, Value::or).commutes(Neutral.ZERO);
      case "logical_xor" -> binary(LOGIC, Value::xor).commutes(Neutral.ZERO);
      case "logical_not" -> unary(LOGIC, Value::not);
      case "bitwise_and" -> binary(BITS, Value::and).commutes(Neutral.ALL_BITS);
      case "bitwise_or" -> binary(BITS, Value::or).commutes(Neutral.ZERO);
      case "bitwise_xor" -> binary(BITS, Value::xor).commutes(Neutral.ZERO);
      case "invert" -> unary(BITS, Value::not);
      case "left_shift" -> binary(SHIFT, Integers::shiftLeft);
      case "right_shift" -> binary(SHIFT, Integers::shiftRight);
      case "bitwise_count" -> unary(SHIFT, Integers::bitCount);

      case "floor" -> unary(ANY, x -> x.type().isFloat() ? x.floor() : x);
      case "ceil" -> unary(ANY, x -> x.type().isFloat() ? x.ceil() : x);
      case "trunc" -> unary(ANY, x -> x.type().isFloat() ? x.trunc() : x);
      case "rint" -> unary(FLOAT, Value::rint);

      case "isnan" -> unary(ANY, Value::isNaN);
      case "isinf" -> unary(ANY, FloatBits::isInfinite);
      case "isfinite" -> unary(ANY, FloatBits::isFinite);
      case "signbit" -> unary(FLOAT, x -> x.bits().lt(0)).onHalves();
      case "copysign" -> binary(FLOAT, Value::copySign);
      case "nextafter" -> binary(FLOAT, FloatBits::nextAfter).onHalves();
      case "spacing" -> unary(FLOAT, FloatBits::spacing).onHalves();
      case "ldexp" -> binary(SCALING, FloatBits::scale);

      case "sqrt" -> unary(FLOAT, Value::sqrt);
      case "cbrt" -> math(MathFunction.CBRT);
      case "hypot" -> math(MathFunction.HYPOT).commutes(Neutral.ZERO);
      case "exp" -> math(MathFunction.EXP);
      case "exp2" -> math(MathFunction.EXP2);
      case "expm1" -> math(MathFunction.EXPM1);
      case "log" -> math(MathFunction.LOG);
      case "log2" -> math(MathFunction.LOG2);
      case "log10" -> math(MathFunction.LOG10);
      case "log1p" -> math(MathFunction.LOG1P);
      case "logaddexp" -> binary(FLOAT, Reals::logAddExp).commutes(Neutral.MINUS_INFINITY);
      case "logaddexp2" -> binary(FLOAT, Reals::logAddExp2).commutes(Neutral.MINUS_INFINITY);
      case "erf" -> math(MathFunction.ERF);

      case "sin" -> math(MathFunction.SIN);
      case "cos" -> math(MathFunction.COS);
      case "tan" -> math(MathFunction.TAN);
      case "sinc_of_quotient" -> binary(FLOAT, Sinc::of);
      case "arcsin" -> math(MathFunction.ASIN);
      case "arccos" -> math(MathFunction.ACOS);
      case "arctan" -> math(MathFunction.ATAN);
      case "arctan2" -> math(MathFunction.ATAN2);
      case "sinh" -> math(MathFunction.SINH);
      case "cosh" -> math(MathFunction.COSH);
      case "tanh" -> math(MathFunction.TANH);
      case "arcsinh" -> math(MathFunction.ASINH);
      case "arccosh" -> math(MathFunction.ACOSH);
      case "arctanh" -> math(MathFunction.ATANH);
      case "radians" -> unary(FLOAT, x -> x.mul(x.like(Math.PI).div(180)));
      case "degrees" -> unary(FLOAT, x -> x.mul(x.like(180).div(Math.PI)));
      default -> SpecialBuiltins.formula(name);
    };
  }
}
