package dev.fuselage.script.internal.numpy;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Range;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Slice;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What stands between an array's square brackets. */
final class Indexing {
  private Indexing() {}

  static Object get(NdArray array, Object key) {
    if (fields(array, key) instanceof NdArray view) {
      return ArrayValue.of(view);
    }
    Object[] entries = entries(key);
    NdArray picked = array.get(entries);
    if (picked.ndim() > 0 || Arrays.asList(entries).contains(Index.ellipsis())) {
      return ArrayValue.of(picked);
    }
    // A number is read now, but a struct stays a view, as in NumPy.
    return ArrayValue.result(
        array.dtype() instanceof StructType ? picked : Nd.scalar(array.dtype(), picked.item()));
  }

  static void set(NdArray array, Object key, Object value) {
    NdArray view = fields(array, key);
    view = view == null && givesView(key) ? array.get(entries(key)) : view;
    if (view == null) {
      array.set(entries(key), valueFor(array.dtype(), value));
    } else if (view.ndim() == 0 && view.dtype().isScalar() && value instanceof Sequence) {
      throw ErrorClass.TYPE.error("one element cannot be set to a " + Values.typeName(value));
    } else if (view.ndim() == 0
        && view.dtype().isScalar()
        && value instanceof ArrayValue given
        && given.isScalar()) {
      view.assign(Conversions.array(given, view.dtype()).item()); // needs no kernel
    } else {
      view.assign(valueFor(view.dtype(), value));
    }
  }

  static boolean givesView(Object key) {
    return (key instanceof Tuple tuple ? tuple.items() : List.of(key))
        .stream()
            .allMatch(
                entry ->
                    entry instanceof Long
                        || entry instanceof Slice
                        || entry instanceof Singleton
                        || entry instanceof String);
  }

  static Object[] entries(Object key) {
    return (key instanceof Tuple tuple ? tuple.items() : List.of(key))
        .stream().map(Indexing::entry).toArray();
  }

  static Object valueFor(DType dtype, Object value) {
    if (value == Singleton.NONE && dtype.isFloat()) {
      return Double.NaN;
    }
    return dtype instanceof StructType && value instanceof Sequence
        ? Conversions.array(value, dtype)
        : Conversions.operand(value);
  }

  private static @Nullable NdArray fields(NdArray array, Object key) {
    if (!(array.dtype() instanceof StructType)) {
      return null;
    }
    if (key instanceof PyList(List<Object> names)
        && !names.isEmpty()
        && names.stream().allMatch(String.class::isInstance)) {
      return array.fields(names.toArray(String[]::new));
    }
    return key instanceof String name ? array.field(name) : null;
  }

  private static Object entry(Object entry) {
    return switch (entry) {
      case Long position -> Index.at(position);
      case Slice slice ->
          new Index.Slice(
              bound(slice.start()),
              bound(slice.stop()),
              Objects.requireNonNullElse(bound(slice.step()), 1L));
      case Singleton.NONE -> Index.newAxis();
      case Singleton.ELLIPSIS -> Index.ellipsis();
      case ArrayValue index when index.isScalar() && index.array().dtype().isInteger() ->
          entry(index.array().item());
      case ArrayValue _, Boolean _, Range _ -> Conversions.array(entry);
      case Sequence sequence -> {
        NdArray indices = Conversions.array(sequence);
        yield indices.size() == 0 ? indices.astype(DType.INT64) : indices;
      }
      default ->
          throw ErrorClass.INDEX.error(
              "an index is an integer of 64 bits, a slice, ..., None, or an array of integers or"
                  + " bools, not "
                  + Values.repr(entry));
    };
  }

  private static @Nullable Long bound(Object bound) {
    return bound == Singleton.NONE ? null : Numbers.toClampedLong(bound);
  }
}
