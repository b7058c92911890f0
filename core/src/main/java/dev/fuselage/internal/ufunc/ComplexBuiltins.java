package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.complex.ComplexErrorFunction;
import dev.fuselage.internal.complex.ComplexGamma;
import dev.fuselage.internal.complex.ComplexPowers;
import dev.fuselage.internal.complex.ComplexTrigonometry;
import dev.fuselage.internal.complex.ComplexValue;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of built-in ufuncs on complex numbers. */
final class ComplexBuiltins {
  private ComplexBuiltins() {}

  /** The overload for operands of a complex dtype, or null if there is none. */
  static @Nullable Overload overload(String name, DType dtype, int arity) {
    if (name.equals("float_power")) {
      return overload("power", DType.COMPLEX128, arity);
    }
    FunctionBuilder builder = new FunctionBuilder();
    ScalarType part = DTypes.scalar(dtype.realType());
    List<ComplexValue> operands = new ArrayList<>();
    while (operands.size() < arity) {
      operands.add(new ComplexValue(builder.parameter(part), builder.parameter(part)));
    }
    List<DType> parameters = Collections.nCopies(arity, dtype);
    if (toComplex(name, operands.getFirst(), operands.getLast()) instanceof ComplexValue result) {
      return new Overload(parameters, dtype, builder.build(result.parts()));
    }
    Value result = toScalar(name, operands.getFirst(), operands.getLast());
    return result == null
        ? null
        : new Overload(parameters, DTypes.of(result.type()), builder.build(List.of(result)));
  }

  private static @Nullable ComplexValue toComplex(String name, ComplexValue a, ComplexValue b) {
    return switch (name) {
      case "add" -> a.add(b);
      case "subtract" -> a.sub(b);
      case "multiply" -> a.mul(b);
      case "divide" -> a.div(b);
      case "power" -> ComplexPowers.pow(a, b);
      case "negative" -> a.neg();
      case "positive" -> a;
      case "conjugate" -> a.conj();
      case "sign" -> a.sign();
      case "square" -> a.mul(a);
      case "cube" -> a.mul(a).mul(a);
      case "fourth_power" -> a.mul(a).mul(a.mul(a));
      case "reciprocal" -> a.reciprocal();
      case "rint" -> a.map(Value::rint);
      case "minimum" -> a.minimum(b);
      case "maximum" -> a.maximum(b);
      case "fmin" -> a.fmin(b);
      case "fmax" -> a.fmax(b);
      case "sqrt" -> ComplexPowers.sqrt(a);
      case "exp" -> ComplexPowers.exp(a);
      case "exp2" -> ComplexPowers.exp2(a);
      case "expm1" -> ComplexPowers.expm1(a);
      case "log" -> ComplexPowers.log(a);
      case "log2" -> ComplexPowers.log(a, 2);
      case "log10" -> ComplexPowers.log(a, 10);
      case "log1p" -> ComplexPowers.log1p(a);
      case "sin" -> ComplexTrigonometry.sin(a);
      case "cos" -> ComplexTrigonometry.cos(a);
      case "tan" -> ComplexTrigonometry.tan(a);
      case "arcsin" -> ComplexTrigonometry.asin(a);
      case "arccos" -> ComplexTrigonometry.acos(a);
      case "arctan" -> ComplexTrigonometry.atan(a);
      case "sinh" -> ComplexTrigonometry.sinh(a);
      case "cosh" -> ComplexTrigonometry.cosh(a);
      case "tanh" -> ComplexTrigonometry.tanh(a);
      case "arcsinh" -> ComplexTrigonometry.asinh(a);
      case "arccosh" -> ComplexTrigonometry.acosh(a);
      case "arctanh" -> ComplexTrigonometry.atanh(a);
      case SpecialBuiltins.ERF -> ComplexErrorFunction.erf(a);
      case "erfc" -> ComplexErrorFunction.erfc(a);
      case "erfcx" -> ComplexErrorFunction.erfcx(a);
      case "ndtr" -> ComplexErrorFunction.ndtr(a);
      case "log_ndtr" -> ComplexErrorFunction.logNdtr(a);
      case "gamma" -> ComplexGamma.gamma(a);
      case "loggamma" -> ComplexGamma.loggamma(a);
      case "digamma" -> ComplexGamma.digamma(a);
      case "xlogy" -> weighted(a, ComplexPowers.log(b), b);
      case "xlog1py" -> weighted(a, ComplexPowers.log1p(b), b);
      default -> null;
    };
  }

  /** A weight of 0 cancels the logarithm of anything but NaN. */
  private static ComplexValue weighted(ComplexValue weight, ComplexValue log, ComplexValue of) {
    return weight.mul(log).unless(weight.isZero().and(of.isNaN().not()), weight.like(0, 0));
  }

  private static @Nullable Value toScalar(String name, ComplexValue a, ComplexValue b) {
    return switch (name) {
      case "absolute" -> a.abs();
      case "squared_magnitude" -> a.re().mul(a.re()).add(a.im().mul(a.im()));
      case "isnan" -> a.isNaN();
      case "isinf" -> a.isInfinite();
      case "isfinite" -> a.isFinite();
      case "less" -> a.lt(b);
      case "less_equal" -> a.le(b);
      case "greater" -> b.lt(a);
      case "greater_equal" -> b.le(a);
      case "logical_and" -> a.isZero().or(b.isZero()).not();
      case "logical_or" -> a.isZero().and(b.isZero()).not();
      case "logical_xor" -> a.isZero().xor(b.isZero());
      case "logical_not" -> a.isZero();
      default -> null;
    };
  }
}
