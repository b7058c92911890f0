package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Side;
import dev.fuselage.TopK;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions that sort and search. Every sort is stable, whatever its {@code kind}. */
final class OrderFunctions {
  static final String SORT_OPTIONS = "axis=, kind=, order=, *, stable=, descending=";
  static final String PARTITION_OPTIONS = "kth, axis=, kind=, order=";
  private static final String SORT = "a, " + SORT_OPTIONS;

  private OrderFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "sort" ->
          Args.function(name, SORT, a -> a.along(-1, (array, axis) -> sort(array, axis, a)));
      case "argsort" ->
          Args.function(
              name,
              SORT,
              a ->
                  a.along(
                      -1, (array, axis) -> argsort(CreationFunctions.atLeast(1, array), axis, a)));
      case "sort_complex" ->
          Args.function(name, "a", a -> Nd.sort(a.array()).astype(complexFor(a.array().dtype())));
      case "partition" ->
          Args.function(
              name,
              "a, " + PARTITION_OPTIONS,
              a -> a.along(-1, (array, axis) -> partition(array, axis, a)));
      case "argpartition" ->
          Args.function(
              name,
              "a, " + PARTITION_OPTIONS,
              a ->
                  a.along(
                      -1,
                      (array, axis) ->
                          Nd.argpartition(
                              byFields(CreationFunctions.atLeast(1, array), a), kth(a), axis)));
      case "top_k" -> Args.function(name, "a, k, *, axis=, mode=, sorted=", OrderFunctions::topK);
      case "lexsort" -> Args.function(name, "keys, axis=", OrderFunctions::lexsort);
      case "searchsorted" ->
          Args.function(
              name,
              "a, v, side=, sorter=",
              a ->
                  Nd.searchsorted(
                      a.has("sorter") ? a.array().take(a.operand("sorter")) : a.array(),
                      a.operand("v"),
                      a.choice("side", "left", "right").equals("left") ? Side.LEFT : Side.RIGHT));
      case "digitize" -> Args.function(name, "x, bins, right=", OrderFunctions::digitize);
      case "interp" ->
          Args.function(
              name,
              "x, xp, fp, left=, right=, period=",
              a ->
                  a.has("period")
                      ? Nd.interp(a.operand("x"), a.array("xp"), a.array("fp"), a.real("period"))
                      : Nd.interp(
                          a.operand("x"),
                          a.array("xp"),
                          a.array("fp"),
                          a.scalarOrNull("left"),
                          a.scalarOrNull("right")));
      default -> null;
    };
  }

  static NdArray sort(NdArray array, int axis, Args a) {
    if (a.has("order")) {
      return Nd.takeAlongAxis(array, argsort(array, axis, a), axis);
    }
    return isDescending(a) ? Nd.sortDescending(array, axis) : Nd.sort(array, axis);
  }

  static NdArray partition(NdArray array, int axis, Args a) {
    return a.has("order")
        ? Nd.takeAlongAxis(array, Nd.argpartition(byFields(array, a), kth(a), axis), axis)
        : Nd.partition(array, kth(a), axis);
  }

  private static NdArray argsort(NdArray array, int axis, Args a) {
    NdArray keys = byFields(array, a);
    return isDescending(a) ? Nd.argsortDescending(keys, axis) : Nd.argsort(keys, axis);
  }

  /** Checks {@code kind} as well. */
  private static boolean isDescending(Args a) {
    if (!a.text("kind", "stable").matches("(?i)[sqmh].*")) { // NumPy reads the first letter alone.
      throw ErrorClass.VALUE.error("kind must be 'stable', 'quicksort', 'mergesort' or 'heapsort'");
    }
    return a.flag("descending");
  }

  private static long[] kth(Args a) {
    a.choice("kind", "introselect");
    NdArray kth = a.array("kth");
    if (kth.ndim() > 1 || kth.dtype() == DType.BOOL) {
      throw ErrorClass.VALUE.error("kth must be an integer, or a vector of them");
    }
    return a.longs("kth");
  }

  private static List<NdArray> topK(Args a) {
    boolean flattens = a.isWritten("axis") && !a.has("axis");
    NdArray array = flattens ? a.array().ravel() : a.array();
    TopK top =
        a.choice("mode", "largest", "smallest").equals("largest")
            ? Nd.topK(array, a.whole("k"), a.integer("axis", -1))
            : Nd.bottomK(array, a.whole("k"), a.integer("axis", -1));
    return List.of(top.values(), top.indices());
  }

  private static NdArray lexsort(Args a) {
    List<NdArray> keys = Conversions.arrays(a.get("keys"));
    return !keys.isEmpty() && keys.stream().allMatch(key -> key.ndim() == 0)
        ? Nd.asarray(0L)
        : Nd.lexsort(keys, a.integer("axis", -1));
  }

  private static DType complexFor(DType dtype) {
    boolean isNarrow = dtype == DType.COMPLEX64 || (dtype.isInteger() && dtype.byteSize() <= 2);
    return isNarrow ? DType.COMPLEX64 : DType.COMPLEX128;
  }

  /** The fields that {@code order} names come first, and the others break ties. */
  private static NdArray byFields(NdArray array, Args a) {
    if (!a.has("order")) {
      return array;
    }
    if (!(array.dtype() instanceof StructType struct)) {
      throw ErrorClass.VALUE.error("an array of " + array.dtype() + " has no fields to order by");
    }
    Set<String> names = new LinkedHashSet<>();
    for (Object field : a.get("order") instanceof String one ? List.of(one) : a.items("order")) {
      if (!names.add(Values.str(field))) {
        throw ErrorClass.VALUE.error("order names the field " + Values.repr(field) + " twice");
      }
    }
    names.addAll(struct.names());
    return array.fields(names.toArray(String[]::new));
  }

  private static NdArray digitize(Args a) {
    NdArray bins = a.array("bins");
    Side side = a.flag("right") ? Side.LEFT : Side.RIGHT;
    if (bins.dtype().isComplex() || a.array("x").dtype().isComplex()) {
      throw ErrorClass.TYPE.error("digitize() takes no complex numbers");
    }
    if (TracedArrays.isTraced(bins) && bins.ndim() == 1 && bins.size() > 0) {
      return Nd.where(
          bins.slice("0").greater(bins.slice("-1")),
          amongFalling(bins, a, side),
          Nd.searchsorted(bins, a.operand("x"), side));
    }
    boolean falling =
        bins.ndim() == 1 && bins.slice(":-1").greater(bins.slice("1:")).any().toBoolean();
    if (falling && bins.slice(":-1").less(bins.slice("1:")).any().toBoolean()) {
      throw ErrorClass.VALUE.error("the bins must be monotonically increasing or decreasing");
    }
    return falling ? amongFalling(bins, a, side) : Nd.searchsorted(bins, a.operand("x"), side);
  }

  private static NdArray amongFalling(NdArray bins, Args a, Side side) {
    return Nd.subtract(bins.size(), Nd.searchsorted(Nd.flip(bins), a.operand("x"), side));
  }
}
