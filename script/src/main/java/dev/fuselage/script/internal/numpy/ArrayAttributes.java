package dev.fuselage.script.internal.numpy;

import static java.util.Objects.requireNonNull;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Generator;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The attributes and methods of an array. */
final class ArrayAttributes {
  /** Methods that are NumPy's function of the same name, with the array as its first argument. */
  private static final Set<String> FUNCTIONS =
      Set.of(
          ("all any argmax argmin argpartition argsort choose clip cumprod cumsum diagonal dot max"
                  + " mean min nonzero prod put ravel repeat round searchsorted squeeze std sum"
                  + " swapaxes take trace var")
              .split(" "));

  private ArrayAttributes() {}

  static @Nullable Object find(ArrayValue self, String name) {
    if (FUNCTIONS.contains(name)) {
      return ((Builtin) requireNonNull(NumPy.NAMESPACE.attribute(name))).boundTo(self);
    }
    NdArray array = self.array();

    return switch (name) {
      case "shape" -> Tuple.ofInts(array.shape());
      case "strides" -> Tuple.ofInts(array.strides());
      case "ndim" -> (long) array.ndim();
      case "size" -> array.size();
      case "dtype" -> new DTypeValue(array.dtype(), self.endianness());
      case "itemsize" -> array.dtype().byteSize();
      case "nbytes" -> array.size() * array.dtype().byteSize();
      case "T" -> like(self, array.transpose());
      case "mT" -> like(self, array.swapaxes(-1, -2));
      case "real" -> like(self, array.real());
      case "imag" -> like(self, array.imag());
      case "device", "to_device", "__array_namespace__" -> ArrayApi.attribute(self, name);
      case "flags" -> new ArrayFlags(self);
      case "flat" -> new Flat(array);
      default -> method(self, array, name);
    };
  }

  static ArrayValue like(Object original, NdArray result) {
    return original instanceof ArrayValue given && !given.isScalar()
        ? ArrayValue.of(result)
        : ArrayValue.result(result);
  }

  private static @Nullable Object method(ArrayValue self, NdArray array, String name) {
    return switch (name) {
      case "reshape" ->
          Args.arrayFunction(
              name,
              "*shape, order=, copy=",
              a -> ShapeFunctions.reshape(array, a.spreadLongs("shape"), a));
      case "transpose" ->
          Args.arrayFunction(
              name,
              "*axes",
              a ->
                  array.transpose(
                      Arrays.stream(a.spreadLongs("axes")).mapToInt(Numbers::toInt).toArray()));
      case "flatten" ->
          Args.arrayFunction(name, "order=", a -> a.order(MemoryOrder.C).ravel(array).copy());
      case "copy" ->
          Args.function(name, "order=", a -> like(self, a.order(MemoryOrder.C).copy(array)));
      case "conj", "conjugate" ->
          Args.function(
              name, "", _ -> like(self, array.dtype().isComplex() ? array.conj() : array.copy()));
      case "view" -> Args.function(name, "dtype=, type!", a -> like(self, view(self, a)));
      case "astype" ->
          Args.function(name, "dtype, order=, casting=, subok=, copy=", a -> astype(self, a));
      case "fill" ->
          Args.procedure(
              name,
              "value",
              a ->
                  ArrayValue.target(self).assign(Indexing.valueFor(array.dtype(), a.get("value"))));
      case "sort" ->
          Args.procedure(
              name,
              OrderFunctions.SORT_OPTIONS,
              a ->
                  ArrayValue.target(self)
                      .assign(OrderFunctions.sort(array, a.integer("axis", -1), a)));
      case "partition" ->
          Args.procedure(
              name,
              OrderFunctions.PARTITION_OPTIONS,
              a ->
                  ArrayValue.target(self)
                      .assign(OrderFunctions.partition(array, a.integer("axis", -1), a)));
      case "compress" ->
          Args.function(
              name, "condition, axis=, out=", a -> a.into(EditFunctions.compress(array, a)));
      case "setflags" ->
          Args.procedure(
              name,
              "write=, align!, uic!",
              a -> self.setWritable(a.flag("write", array.isWritable())));
      case "item" ->
          Args.function(name, "*index", a -> toPython(element(array, a.spreadLongs("index"))));
      case "tolist" -> Args.function(name, "", _ -> toPython(array));
      case "tofile" -> FileFunctions.tofile(self);
      default -> null;
    };
  }

  private static NdArray element(NdArray array, long[] index) {
    return switch (index.length) {
      case 0 -> array.reshape();
      case 1 -> array.take(index).reshape();
      default -> array.get(Indexing.entries(Tuple.ofInts(index)));
    };
  }

  private static ArrayValue astype(ArrayValue self, Args a) {
    NdArray array = self.array();
    DType to = DTypeValue.read(a.get("dtype"));
    DTypeFunctions.requireCast(array.dtype(), to, a.text("casting", "unsafe"));
    boolean copies = !array.dtype().equals(to) || a.flag("copy", true);
    NdArray result = a.order(MemoryOrder.K).arrange(copies ? array.astype(to) : array);
    return result == array ? self : like(self, result);
  }

  private static NdArray view(ArrayValue self, Args a) {
    DType from = self.array().dtype();
    DType to = a.dtype(from);
    Endianness asked = a.has("dtype") ? Endianness.of(a.get("dtype")) : self.endianness();
    boolean swapsAlike =
        from.equals(to)
            || (isOneNumber(from) && isOneNumber(to) && from.byteSize() == to.byteSize());
    if (asked != self.endianness() || (asked != Endianness.LITTLE && !swapsAlike)) {
      throw PythonError.unsupported("a view that regroups or reorders big-endian bytes");
    }
    return self.array().view(to);
  }

  private static boolean isOneNumber(DType dtype) {
    return dtype.isInteger() || dtype.isFloat();
  }

  /** Nested lists of Python's numbers; a struct is a tuple. */
  private static Object toPython(NdArray array) {
    Limits.checkLength(array.size());
    if (array.ndim() == 0) {
      return array.dtype() instanceof StructType struct
          ? new Tuple(struct.names().stream().map(field -> toPython(array.field(field))).toList())
          : Conversions.number(array);
    }
    List<Object> items = new ArrayList<>(Limits.checkLength(array.shape(0)));
    for (long i = 0; i < array.shape(0); i++) {
      items.add(toPython(array.get(i)));
    }
    return new PyList(items);
  }

  /** {@code a.flat}. */
  private record Flat(NdArray array) implements PyObject {
    @Override
    public boolean mayLack(String name) {
      return NumPyNames.has("flatiter", name);
    }

    @Override
    public String typeName() {
      return "numpy.flatiter";
    }

    @Override
    public long length() {
      return array.size();
    }

    @Override
    public Iterator<Object> iterator() {
      return Generator.counting(array::size, this::item);
    }

    @Override
    public Object item(Object key) {
      return key instanceof Long position
          ? Indexing.get(array.take(position), Tuple.of())
          : Indexing.get(array.flatten(), key);
    }

    @Override
    public void setItem(Object key, Object value) {
      array.put(Nd.arange(array.size()).get(Indexing.entries(key)), Conversions.operand(value));
    }
  }
}
