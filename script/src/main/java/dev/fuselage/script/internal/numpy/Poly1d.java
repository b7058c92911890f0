package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.PolynomialDivision;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.Operators;
import dev.fuselage.script.internal.value.PrefixOperator;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.type.DType;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code np.poly1d}: a polynomial that can be called, and used in arithmetic. */
record Poly1d(NdArray coefficients, String variable) implements PyObject {
  static final PyType TYPE =
      new PyType("numpy.poly1d", Args.function("poly1d", "c_or_r, r=, variable=", Poly1d::create));

  static Poly1d of(NdArray coefficients) {
    if (coefficients.ndim() > 1) {
      throw ErrorClass.VALUE.error("the coefficients of a poly1d must have one axis");
    }
    NdArray trimmed = Nd.trimZeros(coefficients.ravel(), true, false, Axes.all());
    return new Poly1d(trimmed.size() > 0 ? trimmed : Nd.zeros(trimmed.dtype(), 1), "x");
  }

  /** The values at points, or the composition with another polynomial. */
  static Object valueAt(NdArray coefficients, Object x) {
    if (!(x instanceof Poly1d inner)) {
      return Nd.polyval(coefficients, Conversions.operand(x));
    }
    NdArray composed = Nd.zeros(DType.INT64, 1);
    for (NdArray coefficient : Nd.unstack(coefficients, 0)) {
      composed = Nd.polyadd(Nd.polymul(composed, inner.coefficients), coefficient);
    }
    return of(composed);
  }

  private static Poly1d create(Args a) {
    NdArray given = Conversions.array(a.get("c_or_r"));
    return new Poly1d(
        of(a.flag("r") ? Nd.poly(given) : given).coefficients, a.text("variable", "x"));
  }

  @Override
  public String typeName() {
    return TYPE.name();
  }

  @Override
  public PyType type() {
    return TYPE;
  }

  @Override
  public String repr() {
    String array = ArrayValue.of(coefficients).repr();
    return "poly1d(" + array.substring("array(".length(), array.lastIndexOf(']') + 1) + ")";
  }

  /** Two lines, of which the upper has the exponents. */
  @Override
  public String str() {
    StringBuilder upper = new StringBuilder();
    StringBuilder lower = new StringBuilder();
    for (long power = length(); power >= 0; power--) {
      String number = (String) Operators.binary(Operator.MODULO, "%.4g", real(power));
      if (number.matches("-?0") && length() > 0) {
        continue;
      }
      boolean isNegative = number.startsWith("-");
      lower.append(
          lower.isEmpty() ? number : isNegative ? " - " + number.substring(1) : " + " + number);
      lower.append(power > 0 ? " " + variable : "");
      if (power > 1) {
        upper.repeat(' ', lower.length() - upper.length()).append(power);
        lower.repeat(' ', upper.length() - lower.length() - 1);
      }
    }
    return (upper.isEmpty() ? " " : upper) + "\n" + lower;
  }

  /** The degree, as in NumPy. */
  @Override
  public long length() {
    return coefficients.size() - 1;
  }

  @Override
  public Iterator<Object> iterator() {
    return ArrayValue.of(coefficients).iterator();
  }

  /** The coefficient of a power. */
  @Override
  public Object item(Object key) {
    long power = Numbers.toLong(key);
    return ArrayValue.result(
        power < 0 || power > length()
            ? Nd.zeros(coefficients.dtype())
            : coefficients.take(length() - power));
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "c", "coef", "coeffs", "coefficients" -> ArrayValue.of(coefficients);
      case "r", "roots" -> ArrayValue.of(Nd.roots(coefficients));
      case "o", "order" -> length();
      case "variable" -> variable;
      case "deriv" ->
          Args.function(name, "m=", a -> of(PolynomialFunctions.derivative(coefficients, a)));
      case "integ" ->
          Args.function(name, "m=, k=", a -> of(PolynomialFunctions.integral(coefficients, a)));
      default -> null;
    };
  }

  @Override
  public Object call(Call call) {
    return Args.function("poly1d", "val", a -> valueAt(coefficients, a.get("val"))).call(call);
  }

  @Override
  public @Nullable Object binary(Operator operator, Object left, Object right) {
    if (!Stream.of(left, right).allMatch(x -> x instanceof Poly1d || Conversions.isOperand(x))) {
      return null;
    }
    NdArray a = Conversions.array(left);
    NdArray b = Conversions.array(right);
    return switch (operator) {
      case ADD -> of(Nd.polyadd(a, b));
      case SUBTRACT -> of(Nd.polysub(a, b));
      case MULTIPLY -> of(Nd.polymul(a, b));
      case DIVIDE -> b.ndim() == 0 ? of(a.div(b)) : divide(a, b);
      case POWER -> right instanceof Poly1d ? null : power(right);
      case EQUAL -> Nd.arrayEqual(a, b);
      case NOT_EQUAL -> !Nd.arrayEqual(a, b);
      default -> null;
    };
  }

  @Override
  public @Nullable Object prefix(PrefixOperator operator) {
    return operator == PrefixOperator.NEGATE
        ? of(coefficients.neg())
        : operator == PrefixOperator.PLUS ? this : null;
  }

  private static Tuple divide(NdArray a, NdArray b) {
    PolynomialDivision division = Nd.polydiv(a, b);
    return Tuple.of(of(division.quotient()), of(division.remainder()));
  }

  private Poly1d power(Object exponent) {
    if (!Numbers.isInt(Numbers.unwrap(exponent)) || Numbers.toLong(exponent) < 0) {
      throw ErrorClass.VALUE.error("the power of a poly1d must be an integer from 0 up");
    }
    NdArray product = Nd.ones(DType.INT64, 1);
    for (int left = Limits.checkLength(Numbers.toLong(exponent)); left > 0; left--) {
      product = Nd.polymul(product, coefficients);
    }
    return of(product);
  }

  private double real(long power) {
    if (coefficients.dtype().isComplex()) {
      throw PythonError.unsupported("str() of a complex poly1d");
    }
    return coefficients.at(length() - power).getDouble();
  }
}
