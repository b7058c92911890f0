package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that read, write or make indices. */
final class IndexFunctions {
  private IndexFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "take" -> Args.function(name, "a, indices, axis=, out=, mode=", a -> a.into(take(a)));
      case "take_along_axis" ->
          Args.function(
              name,
              "arr, indices, axis=",
              a ->
                  a.isWritten("axis") && !a.has("axis")
                      ? Nd.takeAlongAxis(a.array("arr").ravel(), a.array("indices"), 0)
                      : Nd.takeAlongAxis(
                          a.array("arr"), a.array("indices"), a.integer("axis", -1)));
      case "put" ->
          Args.procedure(
              name,
              "a, ind, v, mode=",
              a -> a.target("a").put(indices(a, "ind", a.array().size()), a.operand("v")));
      case "put_along_axis" ->
          Args.procedure(name, "arr, indices, values, axis", IndexFunctions::putAlongAxis);
      case "copyto" -> Args.procedure(name, "dst, src, casting=, where=", IndexFunctions::copyTo);
      case "fill_diagonal" ->
          Args.procedure(
              name, "a, val, wrap!False", a -> fillDiagonal(a.target("a"), a.operand("val")));
      case "nonzero" -> Args.function(name, "a", a -> Conversions.truths(a.array()).nonzero());
      case "flatnonzero" ->
          Args.function(name, "a", a -> Nd.flatnonzero(Conversions.truths(a.array())));
      case "argwhere" -> Args.function(name, "a", a -> Nd.argwhere(Conversions.truths(a.array())));
      case "unravel_index" ->
          Args.function(
              name,
              "indices, shape, order!'C'",
              a -> Nd.unravelIndex(a.operand("indices"), a.longs("shape")));
      case "ix_" ->
          Args.function(name, "*vectors", a -> openMesh(Conversions.arrays(a.get("vectors"))));
      case "s_" -> new IndexExpression();
      default -> null;
    };
  }

  private static NdArray take(Args a) {
    NdArray array = a.array();
    if (!a.has("axis") || array.ndim() == 0) {
      return array.take(indices(a, "indices", array.size()));
    }
    int axis = a.integer("axis");
    return array.take(indices(a, "indices", array.shape(axis)), axis);
  }

  /** The indices, brought into range as {@code mode} says. */
  private static Object indices(Args a, String name, long extent) {
    String mode = a.choice("mode", "raise", "wrap", "clip");
    if (mode.equals("raise") || a.array(name).size() == 0 || a.array(name).dtype().isFloat()) {
      return a.operand(name);
    }
    NdArray indices = a.array(name).astype(DType.INT64);
    return mode.equals("wrap") ? indices.mod(extent) : indices.clip(0, extent - 1);
  }

  private static void putAlongAxis(Args a) {
    if (!a.has("axis")) {
      throw a.unsupported("None", "axis");
    }
    Nd.putAlongAxis(a.target("arr"), a.array("indices"), a.operand("values"), a.integer("axis"));
  }

  private static void copyTo(Args a) {
    NdArray target = a.target("dst");
    Object source = a.operand("src");
    DTypeFunctions.requireCast(
        Nd.resultType(source, source instanceof Number ? target.dtype() : source),
        target.dtype(),
        a.text("casting", "same_kind"));
    target.assign(
        a.has("where")
            ? Nd.where(a.operand("where"), Conversions.array(a.get("src"), target.dtype()), target)
            : source);
  }

  private static void fillDiagonal(NdArray array, Object value) {
    if (array.ndim() < 2) {
      throw ErrorClass.VALUE.error("only an array of at least 2 axes has a diagonal");
    }
    long[] shape = array.shape();
    if (shape.length > 2 && Arrays.stream(shape).distinct().count() > 1) {
      throw ErrorClass.VALUE.error("beyond 2 axes, a diagonal needs them all of one length");
    }
    long step = 1;
    for (int axis = 1; axis < shape.length; axis++) {
      step = step * shape[axis] + 1;
    }
    // Unlike an assignment, put repeats the values or cuts them short, as NumPy does here.
    array.put(Nd.arange(Math.min(shape[0], shape[1])).mul(step), value);
  }

  private static List<NdArray> openMesh(List<NdArray> vectors) {
    List<NdArray> mesh = new ArrayList<>();
    for (NdArray vector : vectors) {
      if (vector.ndim() != 1) {
        throw ErrorClass.VALUE.error(
            "ix_() takes vectors, not an array of " + vector.ndim() + " axes");
      }
      NdArray indices =
          vector.dtype() == DType.BOOL || vector.size() == 0 ? Nd.flatnonzero(vector) : vector;
      long[] shape = new long[vectors.size()];
      Arrays.fill(shape, 1);
      shape[mesh.size()] = indices.size();
      mesh.add(indices.reshape(shape));
    }
    return mesh;
  }

  /** {@code np.s_}, whose item is the key itself. */
  private static final class IndexExpression implements PyObject {
    @Override
    public String typeName() {
      return "IndexExpression";
    }

    @Override
    public Object item(Object key) {
      return key;
    }
  }
}
