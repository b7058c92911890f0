package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** Products, and the little of {@code numpy.linalg} that needs no decomposition. */
final class ProductFunctions {
  private ProductFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "matmul" ->
          Args.function(name, "a, b, out=", a -> a.into(Nd.matmul(a.array(), a.array("b"))));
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
          Args.function(name, "a, b, out=", a -> a.into(Nd.outer(a.array(), a.array("b"))));
      case "tensordot" ->
          Args.arrayFunction(
              name,
              "a, b, axes=",
              a ->
                  a.get("axes") instanceof Sequence pair
                      ? Nd.tensordot(
                          a.array(),
                          a.array("b"),
                          Conversions.ints(pair.item(0L)),
                          Conversions.ints(pair.item(1L)))
                      : Nd.tensordot(a.array(), a.array("b"), a.integer("axes", 2)));
      case "trace" ->
          Args.function(
              name, "a, offset=, axis1=, axis2=", a -> ShapeFunctions.diagonal(a).sum(-1));
      default -> null;
    };
  }

  static @Nullable Object defineLinalg(String name) {
    return switch (name) {
      case "norm" -> Args.function(name, "x, ord=, axis=, keepdims=", ProductFunctions::norm);
      case "matmul", "tensordot", "outer" -> define(name);
      default -> null;
    };
  }

  private static NdArray norm(Args a) {
    if (a.get("ord") instanceof String order && !order.equals("fro")) {
      throw PythonError.unsupported("the norm " + Values.repr(order));
    }
    return a.get("ord", "fro").equals("fro")
        ? Nd.norm(a.array("x"), a.axes())
        : Nd.norm(a.array("x"), a.real("ord"), a.axes());
  }
}
