package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.PolynomialDivision;
import dev.fuselage.PolynomialFit;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Polynomials as vectors of coefficients, with the highest power first. */
final class PolynomialFunctions {
  private PolynomialFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "poly1d" -> Poly1d.TYPE;
      case "polyval" -> Args.function(name, "p, x", a -> Poly1d.valueAt(a.array("p"), a.get("x")));
      case "vander" -> Args.function(name, "x, N=, increasing=", PolynomialFunctions::vander);
      case "polyadd" -> ofTwo(name, Nd::polyadd);
      case "polysub" -> ofTwo(name, Nd::polysub);
      case "polymul" -> ofTwo(name, Nd::polymul);
      case "polydiv" ->
          Args.function(
              name,
              "u, v",
              a -> {
                PolynomialDivision division = Nd.polydiv(a.array("u"), a.array("v"));
                return List.of(
                    like(a, division.quotient(), "u", "v"),
                    like(a, division.remainder(), "u", "v"));
              });
      case "polyder" ->
          Args.function(name, "p, m=", a -> like(a, derivative(a.array("p"), a), "p"));
      case "polyint" ->
          Args.function(name, "p, m=, k=", a -> like(a, integral(a.array("p"), a), "p"));
      case "roots" -> Args.function(name, "p", a -> Nd.roots(a.array("p")));
      case "polyfit" ->
          Args.function(name, "x, y, deg, rcond=, full=, w=, cov=", PolynomialFunctions::fit);
      case "poly" -> Args.function(name, "seq_of_zeros", a -> withRoots(a.array("seq_of_zeros")));
      default -> null;
    };
  }

  /** A {@code poly1d} if any of some arguments is one. */
  private static Object like(Args a, NdArray coefficients, String... names) {
    return Stream.of(names).anyMatch(name -> a.get(name) instanceof Poly1d)
        ? Poly1d.of(coefficients)
        : coefficients;
  }

  private static Builtin ofTwo(String name, BinaryOperator<NdArray> operation) {
    return Args.function(
        name, "a1, a2", a -> like(a, operation.apply(a.array("a1"), a.array("a2")), "a1", "a2"));
  }

  private static Object fit(Args a) {
    PolynomialFit fit =
        Nd.polyfitAll(
            a.array("x"),
            a.array("y"),
            Numbers.toInt(a.truncated("deg")),
            a.arrayOrNull("w"),
            a.scalarOrNull("rcond"));
    if (a.flag("full")) {
      Object rcond = a.get("rcond", Nd.scalar(a.array("x").add(0.0).real().dtype(), fit.rcond()));
      return List.of(fit.coefficients(), fit.residuals(), fit.rank(), fit.singularValues(), rcond);
    }
    if (!a.flag("cov")) {
      return fit.coefficients();
    }
    boolean isUnscaled = a.get("cov").equals("unscaled");
    return List.of(fit.coefficients(), isUnscaled ? fit.unscaledCovariance() : fit.covariance());
  }

  private static Object withRoots(NdArray roots) {
    return roots.size() == 0 ? (Object) 1.0 : Nd.poly(roots);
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
