package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.complex.ComplexFunction;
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
      case "divide" -> ComplexFunction.DIVIDE.apply(a, b);
      case "power" -> ComplexFunction.POWER.apply(a, b);
      case "negative" -> a.neg();
      case "positive" -> a;
      case "conjugate" -> a.conj();
      case "sign" -> a.sign();
      case "square" -> a.mul(a);
      case "cube" -> a.mul(a).mul(a);
      case "fourth_power" -> a.mul(a).mul(a.mul(a));
      case "reciprocal" -> ComplexFunction.RECIPROCAL.apply(a);
      case "sinc_of_quotient" -> Sinc.of(a, b);
      case "rint" -> a.map(Value::rint);
      case "minimum" -> a.minimum(b);
      case "maximum" -> a.maximum(b);
      case "fmin" -> a.fmin(b);
      case "fmax" -> a.fmax(b);
      case "sqrt" -> ComplexFunction.SQRT.apply(a);
      case "exp" -> ComplexFunction.EXP.apply(a);
      case "exp2" -> ComplexFunction.EXP2.apply(a);
      case "expm1" -> ComplexFunction.EXPM1.apply(a);
      case "log" -> ComplexFunction.LOG.apply(a);
      case "log2" -> ComplexFunction.LOG2.apply(a);
      case "log10" -> ComplexFunction.LOG10.apply(a);
      case "log1p" -> ComplexFunction.LOG1P.apply(a);
      case "sin" -> ComplexFunction.SIN.apply(a);
      case "cos" -> ComplexFunction.COS.apply(a);
      case "tan" -> ComplexFunction.TAN.apply(a);
      case "arcsin" -> ComplexFunction.ASIN.apply(a);
      case "arccos" -> ComplexFunction.ACOS.apply(a);
      case "arctan" -> ComplexFunction.ATAN.apply(a);
      case "sinh" -> ComplexFunction.SINH.apply(a);
      case "cosh" -> ComplexFunction.COSH.apply(a);
      case "tanh" -> ComplexFunction.TANH.apply(a);
      case "arcsinh" -> ComplexFunction.ASINH.apply(a);
      case "arccosh" -> ComplexFunction.ACOSH.apply(a);
      case "arctanh" -> ComplexFunction.ATANH.apply(a);
      case SpecialBuiltins.ERF -> ComplexFunction.ERF.apply(a);
      case "erfc" -> ComplexFunction.ERFC.apply(a);
      case "erfcx" -> ComplexFunction.ERFCX.apply(a);
      case "ndtr" -> ComplexFunction.NDTR.apply(a);
      case "log_ndtr" -> ComplexFunction.LOG_NDTR.apply(a);
      case "gamma" -> ComplexFunction.GAMMA.apply(a);
      case "loggamma" -> ComplexFunction.LOGGAMMA.apply(a);
      case "digamma" -> ComplexFunction.DIGAMMA.apply(a);
      case "xlogy" -> ComplexFunction.XLOGY.apply(a, b);
      case "xlog1py" -> ComplexFunction.XLOG1PY.apply(a, b);
      default -> null;
    };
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
