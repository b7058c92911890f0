package dev.fuselage.script.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Namespace;
import org.jspecify.annotations.Nullable;

/** The module {@code fuselage}. Its functions have the names and parameters of JAX's. */
public final class FuselageModule {
  public static final Namespace NAMESPACE =
      new Namespace("fuselage", FuselageModule::define, _ -> false);

  private static final String OF_DERIVATIVE = "fun, argnums=, has_aux=, holomorphic=";

  private FuselageModule() {}

  private static @Nullable Object define(String name) {
    return switch (name) {
      case "grad" -> new Builtin(name, OF_DERIVATIVE + ", allow_int!False", Derivative::grad);
      case "value_and_grad" ->
          new Builtin(name, OF_DERIVATIVE + ", allow_int!False", Derivative::valueAndGrad);
      case "jacobian", "jacfwd", "jacrev" -> new Builtin(name, OF_DERIVATIVE, Derivative::jacobian);
      case "hessian" -> new Builtin(name, OF_DERIVATIVE, Derivative::hessian);
      case "jvp" -> new Builtin(name, "fun, primals, tangents, has_aux=", Linearisation::jvp);
      case "vjp" -> new Builtin(name, "fun, *primals, has_aux=", Linearisation::vjp);
      case "stop_gradient" -> new Builtin(name, "x", FuselageModule::stopGradient);
      case "vmap" ->
          new Builtin(name, "fun, in_axes=, out_axes=, axis_name!, axis_size=", Vmap::of);
      case "jit" ->
          new Builtin(
              name,
              "fun=, *, static_argnums=, static_argnames=, donate_argnums=, donate_argnames=",
              Jit::of);
      case "fori_loop" ->
          new Builtin(
              name, "lower, upper, body_fun, init_val, *, unroll=", CompiledLoops::foriLoop);
      case "scan" ->
          new Builtin(name, "f, init, xs=, length=, reverse=, unroll=", CompiledLoops::scan);
      case "while_loop" ->
          new Builtin(name, "cond_fun, body_fun, init_val", CompiledLoops::whileLoop);
      default -> null;
    };
  }

  private static Object stopGradient(Arguments a) {
    Leaves leaves = Leaves.of(a.get("x"));
    return leaves.tree().around(leaves.values().stream().map(FuselageModule::stopped).iterator());
  }

  private static Object stopped(Object leaf) {
    if (!(leaf instanceof ArrayValue value)) {
      return leaf;
    }
    NdArray constant = Nd.stopGradient(value.array());
    return ArrayValue.result(
        TracedArrays.isWeak(value.array()) ? TracedArrays.weak(constant) : constant);
  }
}
