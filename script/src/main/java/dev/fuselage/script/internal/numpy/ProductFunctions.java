package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.Ufunc;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** Products of arrays. */
final class ProductFunctions {
  private ProductFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "matmul" ->
          Args.function(
              name,
              "a, b, out=, *, axes!, axis!, keepdims!False, " + UfuncValue.REFUSED_OPTIONS,
              a -> a.castInto(Nd.matmul(a.array(), a.array("b"))));
      case "dot" -> Args.function(name, "a, b, out=", a -> a.into(Nd.dot(a.array(), a.array("b"))));
      case "vdot" ->
          Args.function(
              name,
              "a, b",
              a ->
                  Nd.dot(
                      (a.array().dtype().isComplex() ? a.array().conj() : a.array()).ravel(),
                      a.array("b").ravel()));
      case "inner" ->
          Args.function(
              name,
              "a, b",
              a ->
                  a.array().ndim() == 0 || a.array("b").ndim() == 0
                      ? a.array().mul(a.array("b"))
                      : Nd.tensordot(a.array(), a.array("b"), new int[] {-1}, new int[] {-1}));
      case "outer" ->
          Args.function(name, "a, b, out=", a -> a.castInto(Nd.outer(a.array(), a.array("b"))));
      case "tensordot" ->
          Args.arrayFunction(
              name,
              "a, b, axes=",
              a ->
                  a.has("axes") && !Numbers.isReal(Numbers.unwrap(a.get("axes")))
                      ? Nd.tensordot(
                          a.array(),
                          a.array("b"),
                          Conversions.ints(Values.object(a.get("axes")).item(0L)),
                          Conversions.ints(Values.object(a.get("axes")).item(1L)))
                      : Nd.tensordot(a.array(), a.array("b"), a.integer("axes", 2)));
      case "trace" ->
          Args.function(
              name,
              "a, offset=, axis1=, axis2=, dtype=, out=",
              a -> a.into(Folds.fold(Ufunc.ADD, ShapeFunctions.diagonal(a), Axes.of(-1), a)));
      default -> null;
    };
  }
}
