package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.BitOrder;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Slice;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The functions that put elements in, or leave some out. */
final class EditFunctions {
  private EditFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "insert" ->
          Args.function(
              name,
              "arr, obj, values, axis=",
              a ->
                  Nd.insert(
                      flatUnlessAxis(a, "arr"),
                      positions(a),
                      Conversions.array(a.get("values"), a.array("arr").dtype()),
                      a.integer("axis", 0)));
      case "delete" ->
          Args.function(
              name,
              "arr, obj, axis=",
              a -> Nd.delete(flatUnlessAxis(a, "arr"), positions(a), a.integer("axis", 0)));
      case "compress" ->
          Args.function(name, "condition, a, axis=, out=", a -> a.into(compress(a.array(), a)));
      case "extract" ->
          Args.function(name, "condition, arr", a -> extract(a.array("condition"), a.array("arr")));
      case "place" -> Args.procedure(name, "arr, mask, vals", EditFunctions::place);
      case "putmask" -> Args.procedure(name, "a, mask, values", EditFunctions::putMask);
      case "trim_zeros" -> Args.function(name, "filt, trim=, axis=", EditFunctions::trimZeros);
      case "resize" ->
          Args.arrayFunction(name, "a, new_shape", a -> resize(a.array(), a.longs("new_shape")));
      case "packbits" ->
          Args.function(
              name,
              "a, axis=, bitorder=",
              a -> a.alongOrFlat((array, axis) -> Nd.packbits(array, axis, bitOrder(a))));
      case "unpackbits" ->
          Args.function(
              name,
              "a, axis=, count=, bitorder=",
              a -> a.alongOrFlat((array, axis) -> unpackBits(array, axis, a)));
      default -> null;
    };
  }

  static NdArray compress(NdArray array, Args a) {
    if (a.array("condition").ndim() != 1) {
      throw ErrorClass.VALUE.error("the condition must have one axis");
    }
    return a.has("axis")
        ? CreationFunctions.atLeast(1, array)
            .take(Nd.flatnonzero(a.array("condition")), a.integer("axis"))
        : extract(a.array("condition"), array);
  }

  private static NdArray extract(NdArray condition, NdArray array) {
    return condition.size() == array.size()
        ? array.get(condition.reshape(array.shape()).astype(DType.BOOL))
        : array.take(Nd.flatnonzero(condition));
  }

  private static NdArray flatUnlessAxis(Args a, String name) {
    return a.has("axis") ? a.array(name) : a.array(name).ravel();
  }

  private static Object positions(Args a) {
    return a.get("obj") instanceof Slice ? Indexing.entries(a.get("obj"))[0] : a.operand("obj");
  }

  private static void place(Args a) {
    NdArray mask = maskFor(a, "arr");
    NdArray values = a.array("vals");
    if (values.size() == 0 && mask.any().toBoolean()) {
      throw ErrorClass.VALUE.error("place() has no values to insert");
    }
    if (TracedArrays.isTraced(mask)) {
      NdArray turns = mask.cumsum().sub(1).mod(values.size()).reshape(mask.shape());
      a.target("arr").set(new Object[] {mask}, values.take(turns).get(mask));
    } else {
      a.target("arr").put(Nd.flatnonzero(mask), a.operand("vals"));
    }
  }

  private static void putMask(Args a) {
    NdArray mask = maskFor(a, "a");
    NdArray values = Conversions.array(a.get("values"), a.array().dtype());
    if (a.get("values") instanceof ArrayValue given) {
      DTypeFunctions.requireCast(given.dtype(), values.dtype(), "safe");
    }
    if (values.size() > 0) {
      a.target("a").set(new Object[] {mask}, resize(values, mask.shape()).get(mask));
    }
  }

  private static NdArray maskFor(Args a, String name) {
    if (a.array("mask").size() != a.array(name).size()) {
      throw ErrorClass.VALUE.error("the mask and the array must have the same size");
    }
    return a.array("mask").reshape(a.array(name).shape()).astype(DType.BOOL);
  }

  /** A list or a tuple comes back as one. */
  private static Object trimZeros(Args a) {
    String ends = a.text("trim", "fb").toLowerCase(Locale.ROOT);
    if (!List.of("f", "b", "fb", "bf").contains(ends)) {
      throw ErrorClass.VALUE.error("trim must be 'f', 'b' or 'fb', not " + Values.repr(ends));
    }
    NdArray array = a.array("filt");
    NdArray trimmed = Nd.trimZeros(array, ends.contains("f"), ends.contains("b"), a.axes());
    if (array.ndim() == 1 && a.get("filt") instanceof Sequence sequence) {
      int stop = (int) Nd.trimZeros(array, false, ends.contains("b"), a.axes()).size();
      return sequence.withItems(
          new ArrayList<>(sequence.items().subList(stop - (int) trimmed.size(), stop)));
    }
    return ArrayValue.of(trimmed);
  }

  private static NdArray resize(NdArray array, long[] shape) {
    NdArray blank = Nd.zeros(array.dtype(), shape);
    return array.size() == 0
        ? blank
        : Nd.tile(array.ravel(), Math.ceilDiv(blank.size(), array.size()))
            .slice(Index.to(blank.size()))
            .reshape(shape);
  }

  private static BitOrder bitOrder(Args a) {
    return a.choice("bitorder", "big", "little").equals("big") ? BitOrder.BIG : BitOrder.LITTLE;
  }

  /** A count cuts the bits short or pads them with zeros, and a negative one drops so many. */
  private static NdArray unpackBits(NdArray array, int axis, Args a) {
    NdArray bits = Nd.unpackbits(array, axis, bitOrder(a));
    if (!a.has("count")) {
      return bits;
    }
    long count = a.whole("count");
    if (count < -bits.shape(axis)) {
      throw ErrorClass.VALUE.error("cannot drop " + -count + " of " + bits.shape(axis) + " bits");
    }
    long[] padding = bits.shape();
    padding[Axes.resolve(axis, padding.length)] = Math.max(count - bits.shape(axis), 0);
    NdArray padded = Nd.concatenate(List.of(bits, Nd.zeros(DType.UINT8, padding)), axis);
    return Nd.split(padded, new long[] {count}, axis).getFirst();
  }
}
