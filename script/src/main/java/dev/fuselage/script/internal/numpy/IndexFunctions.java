package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that read, write or make indices. */
final class IndexFunctions {
  private IndexFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "take" ->
          Args.function(
              name,
              "a, indices, axis=, out=, mode!",
              a ->
                  a.into(
                      a.has("axis")
                          ? a.array().take(a.operand("indices"), a.integer("axis"))
                          : a.array().take(a.operand("indices"))));
      case "take_along_axis" ->
          Args.function(
              name,
              "a, indices, axis=",
              a -> a.along(-1, (array, axis) -> Nd.takeAlongAxis(array, a.array("indices"), axis)));
      case "put" ->
          Args.procedure(
              name, "a, ind, v, mode!", a -> a.target("a").put(a.operand("ind"), a.operand("v")));
      case "put_along_axis" ->
          Args.procedure(
              name,
              "arr, indices, values, axis",
              a ->
                  Nd.putAlongAxis(
                      a.target("arr"), a.array("indices"), a.operand("values"), a.integer("axis")));
      case "copyto" -> Args.procedure(name, "dst, src, casting=, where=", IndexFunctions::copyTo);
      case "fill_diagonal" ->
          Args.procedure(name, "a, val, wrap!", a -> fillDiagonal(a.target("a"), a.operand("val")));
      case "nonzero" -> Args.function(name, "a", a -> a.array().nonzero());
      case "flatnonzero" -> Args.function(name, "a", a -> Nd.flatnonzero(a.array()));
      case "argwhere" -> Args.function(name, "a", a -> Nd.argwhere(a.array()));
      case "unravel_index" ->
          Args.function(
              name, "indices, shape", a -> Nd.unravelIndex(a.operand("indices"), a.longs("shape")));
      case "ix_" ->
          Args.function(name, "*vectors", a -> openMesh(Conversions.arrays(a.get("vectors"))));
      case "s_" -> new IndexExpression();
      default -> null;
    };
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
    array.set(
        Collections.nCopies(
            array.ndim(), Nd.arange(Arrays.stream(array.shape()).min().orElseThrow())),
        value);
  }

  private static List<NdArray> openMesh(List<NdArray> vectors) {
    List<NdArray> mesh = new ArrayList<>();
    for (NdArray vector : vectors) {
      NdArray indices = vector.dtype() == DType.BOOL ? Nd.flatnonzero(vector) : vector;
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
