package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Generator;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that build an array by calling one of the script's. */
final class CallbackFunctions {
  private CallbackFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "fromfunction" ->
          Args.function(
              name, "function, shape, *, dtype=, like!, **kwargs", CallbackFunctions::fromFunction);
      case "fromiter" ->
          Args.arrayFunction(
              name, "iter, dtype, count=, *, like!", CallbackFunctions::fromIterable);
      case "apply_along_axis" ->
          Args.arrayFunction(
              name, "func1d, axis, arr, *args, **kwargs", CallbackFunctions::alongAxis);
      case "apply_over_axes" ->
          Args.arrayFunction(name, "func, a, axes", CallbackFunctions::overAxes);
      case "piecewise" ->
          Args.arrayFunction(
              name, "x, condlist, funclist, *args, **kwargs", CallbackFunctions::piecewise);
      case "vectorize" ->
          Args.function(
              name, "pyfunc=, otypes=, doc=, excluded=, cache=, signature=", Vectorized::of);
      default -> null;
    };
  }

  private static Object fromFunction(Args a) {
    long[] shape = Conversions.longs(new Tuple(a.items("shape")));
    List<ArrayValue> indices = new ArrayList<>();
    for (int axis = 0; axis < shape.length; axis++) {
      NdArray counted = Nd.arange(shape[axis]).astype(a.dtype(DType.FLOAT64));
      NdArray spread = Grids.alongAxis(counted, axis, shape.length).broadcastTo(shape);
      indices.add(ArrayValue.of(spread.copy()));
    }
    return a.forward(a.get("function"), indices);
  }

  private static NdArray fromIterable(Args a) {
    long count = a.whole("count", -1);
    List<Object> items = new ArrayList<>();
    Iterator<Object> source = Values.each(a.get("iter")).iterator();
    while (items.size() != count && source.hasNext()) {
      items.add(Limits.checkLength(items.size()), Conversions.plain(source.next()));
    }
    if (items.size() < count) {
      throw ErrorClass.VALUE.error("the iterator gave " + items.size() + " items of " + count);
    }
    NdArray array = Conversions.array(new PyList(items), a.dtype(DType.FLOAT64));
    if (array.ndim() != 1) {
      throw ErrorClass.TYPE.error("fromiter() takes one element at a time, not a sequence");
    }
    return array;
  }

  private static NdArray alongAxis(Args a) {
    int axis = Axes.resolve(a.integer("axis"), a.array("arr").ndim());
    // Stored first, or each row would plan a kernel of its own.
    NdArray rows = Nd.moveaxis(Conversions.stored(a.get("arr")), axis, -1);
    long[] outer = Arrays.copyOf(rows.shape(), rows.ndim() - 1);
    NdArray results = null;
    for (Object index : new Generator("ndindex", IndexTricks.indices(outer))) {
      Object result = a.forward(a.get("func1d"), List.of(Indexing.get(rows, index)));
      if (results == null) {
        NdArray first = Conversions.array(result);
        results = Nd.zeros(first.dtype(), Vectorized.joined(outer, first.shape()));
      }
      Indexing.set(results, index, result);
    }
    if (results == null) {
      throw ErrorClass.VALUE.error("apply_along_axis() has no rows to call the function with");
    }
    int added = results.ndim() - outer.length;
    return Nd.moveaxis(
        results,
        IntStream.range(outer.length, results.ndim()).toArray(),
        IntStream.range(axis, axis + added).toArray());
  }

  private static NdArray overAxes(Args a) {
    NdArray array = a.array();
    int rank = array.ndim();
    for (int given : a.ints("axes")) {
      int axis = given < 0 ? given + rank : given;
      NdArray result =
          Conversions.array(a.invoke(a.get("func"), ArrayValue.of(array), (long) axis));
      array = result.ndim() == rank ? result : Nd.expandDims(result, axis);
      if (array.ndim() != rank) {
        throw ErrorClass.VALUE.error(
            "the function must keep the " + rank + " axes or drop one, but gave " + result.ndim());
      }
    }
    return array;
  }

  private static NdArray piecewise(Args a) {
    NdArray x = a.array("x");
    List<NdArray> conditions = conditions(a.get("condlist"), x);
    List<Object> pieces = a.items("funclist");
    if (pieces.size() == conditions.size() + 1) {
      conditions.add(Nd.logicalNot(Nd.stack(conditions, 0).any(0)));
    } else if (pieces.size() != conditions.size()) {
      throw ErrorClass.VALUE.error(
          "%d conditions take as many functions or one more, not %d"
              .formatted(conditions.size(), pieces.size()));
    }
    NdArray result = Nd.zeros(x.dtype(), x.shape());
    for (int i = 0; i < pieces.size(); i++) {
      ArrayValue mask = ArrayValue.of(conditions.get(i));
      Object piece = pieces.get(i);
      if (Conversions.isOperand(piece)) {
        Indexing.set(result, mask, piece);
      } else if (mask.isTraced()) {
        // How many elements it picks is not known, so the function gets them all.
        Object values = Conversions.operand(a.forward(piece, List.of(ArrayValue.of(x))));
        result.assign(Nd.where(mask.array(), values, result));
      } else if (Indexing.get(x, mask) instanceof ArrayValue part && part.array().size() > 0) {
        Indexing.set(result, mask, a.forward(piece, List.of(part)));
      }
    }
    return result;
  }

  /** One condition may stand for a list of one. */
  private static List<NdArray> conditions(Object given, NdArray x) {
    NdArray all = Conversions.array(given).astype(DType.BOOL);
    return all.ndim() == 0 || (all.ndim() == 1 && x.ndim() > 0)
        ? new ArrayList<>(List.of(all))
        : Conversions.arrays(ArrayValue.of(all));
  }
}
