package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.ConvolveMode;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.Locale;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Products of arrays. */
final class ProductFunctions {
  private static final String CORE_OPTIONS =
      "axes!, dtype=, casting=, order!'K', subok=, signature!";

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
      case "einsum" ->
          Args.function(
              name,
              "*operands, out=, dtype=, order=, casting=, optimize=",
              a -> new EinsumCall(a).sum());
      case "einsum_path" ->
          Args.function(
              name, "*operands, optimize=, einsum_call!False", a -> new EinsumCall(a).path());
      case "kron" -> Args.function(name, "a, b", a -> Nd.kron(a.array(), a.array("b")));
      case "vecdot" ->
          Args.function(
              name, "a, b, out=, *, axis=, keepdims=, " + CORE_OPTIONS, a -> a.castInto(vecdot(a)));
      case "matvec" -> vectorProduct(name, Nd::matvec);
      case "vecmat" -> vectorProduct(name, Nd::vecmat);
      case "correlate" ->
          Args.function(
              name, "a, v, mode=", a -> Nd.correlate(vector(a, "a"), vector(a, "v"), mode(a)));
      default -> null;
    };
  }

  private static Object vectorProduct(String name, BinaryOperator<NdArray> product) {
    return Args.function(
        name,
        "a, b, out=, *, " + CORE_OPTIONS,
        a -> a.castInto(product.apply(inDtype(a, "a"), inDtype(a, "b"))));
  }

  private static NdArray vecdot(Args a) {
    int axis = a.integer("axis", -1);
    NdArray sums = Nd.vecdot(inDtype(a, "a"), inDtype(a, "b"), axis);
    return a.flag("keepdims") ? Nd.expandDims(sums, axis) : sums;
  }

  private static NdArray inDtype(Args a, String name) {
    NdArray operand = a.array(name);
    DType dtype = a.dtype(operand.dtype());
    DTypeFunctions.requireCast(operand.dtype(), dtype, a.text("casting", "same_kind"));
    return dtype == operand.dtype() ? operand : operand.astype(dtype);
  }

  private static NdArray vector(Args a, String name) {
    if (a.array(name).ndim() == 0) {
      throw ErrorClass.VALUE.error("the argument '" + name + "' of correlate() has no axis");
    }
    return a.array(name);
  }

  private static ConvolveMode mode(Args a) {
    return ConvolveMode.valueOf(a.choice("mode", "valid", "same", "full").toUpperCase(Locale.ROOT));
  }
}
