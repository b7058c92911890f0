package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Limits;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Polynomials as vectors of coefficients, with the highest power first. */
final class PolynomialFunctions {
  private PolynomialFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "polyval" -> Args.function(name, "p, x", a -> Nd.polyval(a.array("p"), a.operand("x")));
      case "vander" -> Args.function(name, "x, N=, increasing=", PolynomialFunctions::vander);
      case "polyadd" -> ofTwo(name, Nd::polyadd);
      case "polysub" -> ofTwo(name, Nd::polysub);
      case "polymul" -> ofTwo(name, Nd::polymul);
      case "polyder" -> Args.function(name, "p, m=", a -> derivative(a.array("p"), a));
      case "polyint" -> Args.function(name, "p, m=, k=", a -> integral(a.array("p"), a));
      default -> null;
    };
  }

  private static Builtin ofTwo(String name, BinaryOperator<NdArray> operation) {
    return Args.function(name, "a1, a2", a -> operation.apply(a.array("a1"), a.array("a2")));
  }

  private static NdArray vander(Args a) {
    NdArray powers = Nd.vander(a.array("x"), a.whole("N", a.array("x").size()));
    return a.flag("increasing") ? Nd.flip(powers, 1).copy() : powers;
  }

  static NdArray derivative(NdArray coefficients, Args a) {
    NdArray result = coefficients;
    for (int left = order(a); left > 0 && result.size() > 0; left--) {
      result = Nd.polyder(result);
    }
    return result;
  }

  static NdArray integral(NdArray coefficients, Args a) {
    int order = order(a);
    NdArray constants = a.has("k") ? a.array("k").ravel() : Nd.zeros(1);
    if (constants.size() != 1 && constants.size() < order) {
      throw ErrorClass.VALUE.error("k must be one constant, or one for each integration");
    }
    NdArray result = coefficients;
    for (int i = 0; i < order; i++) {
      result = Nd.polyint(result, constants.get(i % constants.size()));
    }
    return result;
  }

  private static int order(Args a) {
    if (a.whole("m", 1) < 0) {
      throw ErrorClass.VALUE.error("the order m cannot be negative: " + a.whole("m"));
    }
    return Limits.checkLength(a.whole("m", 1));
  }
}
