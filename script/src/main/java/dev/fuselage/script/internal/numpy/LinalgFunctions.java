package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** {@code numpy.linalg}. */
final class LinalgFunctions {
  private LinalgFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "norm" -> Args.function(name, "x, ord=, axis=, keepdims=", LinalgFunctions::norm);
      case "matmul", "tensordot", "outer" -> ProductFunctions.define(name);
      default -> null;
    };
  }

  private static NdArray norm(Args a) {
    NdArray x = a.array("x");
    int axes = a.axes().resolve(x.ndim()).length;
    if (a.get("ord") instanceof String) {
      String order = a.choice("ord", "fro", "f", "nuc!");
      if (axes != 2) {
        throw ErrorClass.VALUE.error("the norm '" + order + "' takes two axes, not " + axes);
      }
    } else if (a.has("ord")) {
      return Nd.norm(x, a.real("ord"), a.axes());
    } else if (a.has("axis") && axes != 1 && axes != 2) {
      throw ErrorClass.VALUE.error("a norm takes one axis or two, not " + axes);
    }
    return Nd.norm(x, a.axes());
  }
}
