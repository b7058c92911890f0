package dev.fuselage.script.internal.numpy;

import dev.fuselage.Special;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code scipy.special}. */
final class SpecialFunctions {
  private SpecialFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "softmax" ->
          Args.function(name, "x, axis=", a -> Special.softmax(a.array("x"), a.axes()));
      case "log_softmax" ->
          Args.function(name, "x, axis=", a -> Special.logSoftmax(a.array("x"), a.axes()));
      case "logsumexp" ->
          Args.function(name, "a, axis=, b=, keepdims=, return_sign=", SpecialFunctions::logsumexp);
      case "psi" -> define("digamma");
      default -> Special.ufunc(name).map(UfuncValue::new).orElse(null);
    };
  }

  private static Object logsumexp(Args a) {
    if (a.flag("return_sign")) {
      Special.SignedLog result =
          Special.signedLogsumexp(a.array(), a.axes(), a.has("b") ? a.operand("b") : 1);
      return List.of(result.log(), result.sign());
    }
    return a.has("b")
        ? Special.logsumexp(a.array(), a.axes(), a.operand("b"))
        : Special.logsumexp(a.array(), a.axes());
  }
}
