package dev.fuselage.script.internal.numpy;

import dev.fuselage.Frexp;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Special;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The element-wise functions that are not ufuncs. */
final class ElementFunctions {
  private static final String TOLERANCES = "a, b, rtol=, atol=, equal_nan=";
  private static final String TWO_RESULTS =
      "x, out1!, out2!, *, out!, " + UfuncValue.REFUSED_OPTIONS;

  private ElementFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "where" -> Args.function(name, "condition, x=, y=", ElementFunctions::where);
      case "clip" ->
          Args.function(
              name,
              "a, a_min=, a_max=, out=, *, min=, max=, " + UfuncValue.REFUSED_OPTIONS,
              a -> a.castInto(Nd.clip(a.operand("a"), bound(a, "min"), bound(a, "max"))));
      case "round", "around" ->
          Args.function(
              name, "a, decimals=, out=", a -> a.into(a.array().round(a.integer("decimals", 0))));
      case "nan_to_num" ->
          Args.function(name, "x, copy=, nan=, posinf=, neginf=", ElementFunctions::nanToNum);
      case "divmod" ->
          Args.function(
              name,
              "x1, x2, out!, out2!, *, " + UfuncValue.REFUSED_OPTIONS,
              a ->
                  List.of(
                      Nd.floorDivide(a.operand("x1"), a.operand("x2")),
                      Nd.remainder(a.operand("x1"), a.operand("x2"))));
      case "isclose" -> Args.function(name, TOLERANCES, ElementFunctions::isClose);
      case "allclose" ->
          Args.function(name, TOLERANCES, a -> TracedScalars.truth(isClose(a).all()));
      case "array_equal" ->
          Args.function(
              name,
              "a1, a2, equal_nan=",
              a -> arrayEqual(a.array("a1"), a.array("a2"), a.flag("equal_nan")));
      case "real" ->
          Args.function(
              name, "val", a -> ArrayAttributes.like(a.get("val"), a.array("val").real()));
      case "imag" ->
          Args.function(
              name, "val", a -> ArrayAttributes.like(a.get("val"), a.array("val").imag()));
      case "angle" ->
          Args.function(
              name,
              "z, deg=",
              a -> a.flag("deg") ? a.array("z").angle().degrees() : a.array("z").angle());
      case "sinc" -> Args.function(name, "x", a -> Nd.sinc(a.array("x")));
      case "fix" -> Args.function(name, "x, out=", a -> a.into(a.array("x").trunc()));
      case "isposinf" -> Args.function(name, "x, out=", a -> a.into(isInfinite(a, false)));
      case "isneginf" -> Args.function(name, "x, out=", a -> a.into(isInfinite(a, true)));
      case "frexp" ->
          Args.function(
              name,
              TWO_RESULTS,
              a -> {
                Frexp parts = Nd.frexp(a.operand("x"));
                return List.of(parts.mantissa(), parts.exponent());
              });
      case "modf" -> Args.function(name, TWO_RESULTS, a -> fractionAndWhole(a.array("x")));
      case "iscomplex" -> Args.function(name, "x", a -> a.array("x").imag().notEqual(0));
      case "isreal" -> Args.function(name, "x", a -> a.array("x").imag().equal(0));
      case "iscomplexobj" -> Args.function(name, "x", a -> a.array("x").dtype().isComplex());
      case "isrealobj" -> Args.function(name, "x", a -> !a.array("x").dtype().isComplex());
      case "real_if_close" -> Args.arrayFunction(name, "a, tol=", ElementFunctions::realIfClose);
      case "i0" -> Args.arrayFunction(name, "x", a -> Special.i0(a.array("x")));
      case "binary_repr" -> Args.function(name, "num, width=", Numerals::binary);
      case "base_repr" -> Args.function(name, "number, base=, padding=", Numerals::inBase);
      case "array_equiv" ->
          Args.function(name, "a1, a2", a -> isEquivalent(a.array("a1"), a.array("a2")));
      default -> null;
    };
  }

  private static Object where(Args a) {
    if (a.isWritten("x") != a.isWritten("y")) {
      throw ErrorClass.VALUE.error("either both or neither of x and y should be given");
    }
    if (a.isWritten("x") && !(a.has("x") && a.has("y"))) {
      throw PythonError.unsupported("the dtype object, for None in where(),");
    }
    return a.has("x")
        ? ArrayValue.of(Nd.where(a.operand("condition"), a.operand("x"), a.operand("y")))
        : a.array("condition").nonzero();
  }

  private static Object nanToNum(Args a) {
    NdArray finite =
        Nd.nanToNum(
            a.array("x"), a.scalar("nan", 0), a.scalarOrNull("posinf"), a.scalarOrNull("neginf"));
    if (!a.flag("copy", true) && a.get("x") instanceof ArrayValue given && !given.isScalar()) {
      given.array().assign(finite);
      return given;
    }
    return finite;
  }

  private static @Nullable Object bound(Args a, String name) {
    return a.has(name) ? a.operand(name) : a.has("a_" + name) ? a.operand("a_" + name) : null;
  }

  private static NdArray isClose(Args a) {
    return Nd.isclose(
        a.operand("a"),
        a.operand("b"),
        a.scalar("rtol", 1e-5),
        a.scalar("atol", 1e-8),
        a.flag("equal_nan"));
  }

  private static Object arrayEqual(NdArray a, NdArray b, boolean equalNan) {
    if (!Arrays.equals(a.shape(), b.shape())) {
      return false;
    }
    return TracedScalars.truth(
        (equalNan ? a.equal(b).logicalOr(a.isnan().logicalAnd(b.isnan())) : a.equal(b)).all());
  }

  private static Object isEquivalent(NdArray a, NdArray b) {
    for (int back = 1; back <= Math.min(a.ndim(), b.ndim()); back++) {
      if (a.shape(-back) != b.shape(-back) && a.shape(-back) != 1 && b.shape(-back) != 1) {
        return false;
      }
    }
    return TracedScalars.truth(a.equal(b).all());
  }

  private static NdArray isInfinite(Args a, boolean negative) {
    return a.array("x").isinf().logicalAnd(a.array("x").signbit().equal(negative));
  }

  private static List<NdArray> fractionAndWhole(NdArray array) {
    NdArray x = array.astype(array.dtype().promote(DType.FLOAT16));
    NdArray whole = x.trunc();
    // A zero takes the sign of x. Unlike copysign, the negation keeps the derivative there.
    NdArray fraction = Nd.where(Nd.signbit(x), whole.sub(x).neg(), x.sub(whole));
    return List.of(Nd.where(x.isinf(), Nd.copysign(0, x), fraction), whole);
  }

  /** A tolerance above 1 counts in epsilons. */
  private static NdArray realIfClose(Args a) {
    NdArray z = a.array();
    double tolerance = a.real("tol", 100);
    double limit = tolerance > 1 ? tolerance * DTypeFunctions.epsilon(z) : tolerance;
    return z.dtype().isComplex() && z.imag().abs().less(limit).all().toBoolean() ? z.real() : z;
  }
}
