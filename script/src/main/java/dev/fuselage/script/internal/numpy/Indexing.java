package dev.fuselage.script.internal.numpy;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.element.ElementType;
import dev.fuselage.internal.element.Elements;
import dev.fuselage.internal.element.TracedArrays;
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
import org.jspecify.annotations.Nullable;

/** What stands between an array's square brackets. */
final class Indexing {
  private Indexing() {}

  static Object get(NdArray array, Object key) {
    long place = placeOfElement(array, key);
    if (place != Elements.OUTSIDE
        && !TracedArrays.isTraced(array)
        && ElementType.of(array.dtype()) instanceof ElementType type) {
      return ArrayValue.scalar(type, Elements.read(array, place));
    }
    if (fields(array, key) instanceof NdArray view) {
      return ArrayValue.of(view);
    }
    Object[] entries = entries(key);
    NdArray picked = entries instanceof Index[] basic ? array.slice(basic) : array.get(entries);
    if (picked.ndim() > 0 || Arrays.asList(entries).contains(Index.ellipsis())) {
      return ArrayValue.of(standsForView(key) ? picked.broadcastTo(picked.shape()) : picked);
    }
    if (TracedArrays.isTraced(picked) && !(array.dtype() instanceof StructType)) {
      return ArrayValue.result(entries instanceof Index[] ? picked.copy() : picked);
    }
    // A number is read now, but a struct stays a view, as in NumPy.
    return ArrayValue.result(
        array.dtype() instanceof StructType ? picked : Nd.scalar(array.dtype(), picked.item()));
  }

  static void set(NdArray array, Object key, Object assigned) {
    Object value = mustFit(assigned, array, key) ? Numbers.unwrap(assigned) : assigned;
    long place = placeOfElement(array, key);
    if (place != Elements.OUTSIDE
        && ElementType.of(array.dtype()) instanceof ElementType type
        && RealScalars.typeOf(value) instanceof ElementType given) {
      Elements.write(array, place, type.convert(given, RealScalars.bits(value)));
    } else if (fields(array, key) instanceof NdArray view) {
      assign(view, value);
    } else {
      Object[] entries = entries(key);
      if (entries instanceof Index[] basic) {
        assign(array.slice(basic), value);
      } else {
        array.set(entries, valueFor(array.dtype(), value));
      }
    }
  }

  private static boolean mustFit(Object value, NdArray array, Object key) {
    return value instanceof ArrayValue given
        && given.isScalar()
        && given.ndim() == 0
        && RealScalars.mustFit(given.dtype(), array.dtype())
        && givesView(key)
        && !given.isTraced();
  }

  /** A traced integer picks a copy where NumPy's gives a view, so a write to that would be lost. */
  private static boolean standsForView(Object key) {
    boolean anyTraced = false;
    for (int i = 0; i < partCount(key); i++) {
      Object part = part(key, i);
      boolean isTraced = part instanceof ArrayValue index && index.isScalar() && index.isTraced();
      if (!isTraced && !isBasic(part)) {
        return false;
      }
      anyTraced |= isTraced;
    }
    return anyTraced;
  }

  private static void assign(NdArray view, Object value) {
    if (view.ndim() == 0 && view.dtype().isScalar() && value instanceof Sequence) {
      throw ErrorClass.TYPE.error("one element cannot be set to a " + Values.typeName(value));
    }
    view.assign(valueFor(view.dtype(), value));
  }

  static boolean givesView(Object key) {
    for (int i = 0; i < partCount(key); i++) {
      if (!isBasic(part(key, i)) && !(part(key, i) instanceof String)) {
        return false;
      }
    }
    return true;
  }

  /** What the Java API takes for a key: an {@code Index[]} unless there is an array in it. */
  static Object[] entries(Object key) {
    int count = partCount(key);
    boolean allBasic = true;
    for (int i = 0; i < count; i++) {
      allBasic &= isBasic(part(key, i));
    }
    Object[] entries = allBasic ? new Index[count] : new Object[count];
    for (int i = 0; i < count; i++) {
      entries[i] = entry(part(key, i));
    }
    return entries;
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

  /** Where the one element is that a key of integers names, if it does. */
  private static long placeOfElement(NdArray array, Object key) {
    int count = partCount(key);
    if (count != array.ndim()) {
      return Elements.OUTSIDE;
    }
    long[] index = new long[count];
    for (int axis = 0; axis < count; axis++) {
      Object part = part(key, axis);
      if (part instanceof Long position) {
        index[axis] = position;
      } else if (isIntegerScalar(part) && Numbers.unwrap(part) instanceof Long position) {
        index[axis] = position;
      } else {
        return Elements.OUTSIDE;
      }
    }
    return Elements.locate(array, index);
  }

  private static int partCount(Object key) {
    return key instanceof Tuple tuple ? tuple.items().size() : 1;
  }

  private static Object part(Object key, int position) {
    return key instanceof Tuple tuple ? tuple.items().get(position) : key;
  }

  private static boolean isBasic(Object part) {
    return part instanceof Long
        || part instanceof Slice
        || part instanceof Singleton
        || isIntegerScalar(part);
  }

  private static boolean isIntegerScalar(Object part) {
    return part instanceof ArrayValue index
        && index.isScalar()
        && index.dtype().isInteger()
        && !index.isTraced();
  }

  private static Object entry(Object part) {
    if (part instanceof Long position) {
      return Index.at(position);
    }
    if (part instanceof Slice(Object start, Object stop, Object step)) {
      return new Index.Slice(
          bound(start), bound(stop), step == Singleton.NONE ? 1 : Numbers.toClampedLong(step));
    }
    if (part instanceof Singleton) {
      return part == Singleton.NONE ? Index.newAxis() : Index.ellipsis();
    }
    if (isIntegerScalar(part)) {
      return entry(Numbers.unwrap(part));
    }
    if (part instanceof ArrayValue || part instanceof Boolean || part instanceof Range) {
      return Conversions.array(part);
    }
    if (part instanceof Sequence) {
      NdArray indices = Conversions.array(part);
      return indices.size() == 0 ? indices.astype(DType.INT64) : indices;
    }
    throw ErrorClass.INDEX.error(
        "an index is an integer of 64 bits, a slice, ..., None, or an array of integers or bools,"
            + " not "
            + Values.repr(part));
  }

  private static @Nullable Long bound(Object bound) {
    return bound == Singleton.NONE ? null : Numbers.toClampedLong(bound);
  }
}
