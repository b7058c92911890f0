package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Linalg;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** The norms and the condition number of {@code numpy.linalg}. */
final class NormFunctions {
  private NormFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "norm" ->
          Args.function(name, "x, ord=, axis=, keepdims=", a -> norm(a.array("x"), a, a.axes()));
      case "matrix_norm" ->
          Args.function(
              name,
              "x, *, keepdims=, ord=",
              a ->
                  norm(
                      a.array("x"),
                      a,
                      a.flag("keepdims") ? Axes.of(-2, -1).keepDims() : Axes.of(-2, -1)));
      case "vector_norm" ->
          Args.function(
              name,
              "x, *, axis=, keepdims=, ord=",
              a -> Linalg.vectorNorm(a.array("x"), a.scalar("ord", 2), a.axes()));
      case "cond" -> Args.function(name, "x, p=", NormFunctions::cond);
      default -> null;
    };
  }

  static NdArray norm(NdArray x, Args a, Axes axes) {
    int[] along = axes.resolve(x.ndim());
    if (a.get("ord") instanceof String) {
      String order = a.choice("ord", "fro", "f", "nuc");
      if (along.length != 2) {
        throw ErrorClass.VALUE.error(
            "the norm '" + order + "' takes two axes, not " + along.length);
      }
      if (order.equals("nuc")) {
        NdArray sums = Linalg.nuclearNorm(Nd.moveaxis(x, along, new int[] {-2, -1}));
        return axes.keepsDims() ? Nd.expandDims(sums, along) : sums;
      }
    } else if (a.has("ord")) {
      return Nd.norm(x, a.real("ord"), axes);
    } else if (a.has("axis") && along.length != 1 && along.length != 2) {
      throw ErrorClass.VALUE.error("a norm takes one axis or two, not " + along.length);
    }
    return Nd.norm(x, axes);
  }

  private static NdArray cond(Args a) {
    if (!(a.get("p") instanceof String)) {
      return Linalg.cond(a.array("x"), a.scalar("p", 2));
    }
    boolean isNuclear = a.choice("p", "fro", "f", "nuc").equals("nuc");
    return Linalg.cond(a.array("x"), isNuclear ? Linalg::nuclearNorm : Linalg::matrixNorm);
  }
}
