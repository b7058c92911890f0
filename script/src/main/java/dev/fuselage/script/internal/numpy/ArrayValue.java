package dev.fuselage.script.internal.numpy;

import static java.util.Objects.requireNonNull;

import dev.fuselage.NdArray;
import dev.fuselage.internal.element.ElementType;
import dev.fuselage.internal.element.Elements;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.io.ArrayFormat;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Generator;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.PrefixOperator;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Traceable;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An {@code ndarray}, or a NumPy scalar: an array with no axes that cannot be written to. A real
 * scalar whose value is known holds just its type and bits.
 */
public final class ArrayValue implements Traceable {
  /** It changes only when the script assigns a shape, or forbids writes. */
  private @Nullable NdArray array;

  private final @Nullable ElementType type;
  private final long bits;
  private final boolean scalar;

  /** What its dtype asked for. The elements themselves are always little-endian. */
  private final Endianness endianness;

  private ArrayValue(NdArray array, boolean scalar) {
    this(array, null, 0, scalar, Endianness.LITTLE);
  }

  private ArrayValue(
      @Nullable NdArray array,
      @Nullable ElementType type,
      long bits,
      boolean scalar,
      Endianness endianness) {
    this.type = type;
    this.bits = bits;
    this.endianness = endianness;
    this.array = array;
    this.scalar = scalar;
  }

  public static ArrayValue of(NdArray array) {
    return new ArrayValue(array, false);
  }

  /** The NumPy scalar with these bits. */
  static ArrayValue scalar(ElementType type, long bits) {
    return new ArrayValue(null, type, bits, true, Endianness.LITTLE);
  }

  /** A new array as NumPy returns it: a scalar if it has no axes. */
  public static ArrayValue result(NdArray array) {
    return new ArrayValue(array, array.ndim() == 0);
  }

  /** The array of a value that may be written to. */
  static NdArray target(Object value) {
    if (value instanceof ArrayValue given && !given.scalar) {
      if (given.isImmutable()) {
        throw ErrorClass.VALUE.error(
            "assignment destination is read-only, as a transformed function's arguments are, and"
                + " what a traced index picks; write to a copy()");
      }
      return given.array();
    }
    throw Values.lacks(value, "cannot be written to; that takes an ndarray");
  }

  /** The array; a scalar that holds only bits makes a new one. */
  public NdArray array() {
    return array != null ? array : Elements.array(requireNonNull(type), bits);
  }

  public DType dtype() {
    return array != null ? array.dtype() : requireNonNull(type).dtype();
  }

  public int ndim() {
    return array != null ? array.ndim() : 0;
  }

  /** The type of a real scalar whose value takes no kernel to find, or else null. */
  @Nullable ElementType typeAtHand() {
    return array != null && scalar && array.ndim() == 0 && Elements.isAtHand(array)
        ? ElementType.of(array.dtype())
        : type;
  }

  /** The bits of a real scalar, which is evaluated if need be. */
  long bits() {
    return array != null ? Elements.readSole(array) : bits;
  }

  public boolean isScalar() {
    return scalar;
  }

  @Override
  public boolean isTraced() {
    return array != null && TracedArrays.isTraced(array);
  }

  @Override
  public Object onFloats(String ufunc, Object... scalars) {
    return TracedScalars.onFloats(ufunc, scalars);
  }

  @Override
  public Object select(Object ifTrue, Object ifFalse) {
    return TracedScalars.select(this, ifTrue, ifFalse);
  }

  Endianness endianness() {
    return endianness;
  }

  ArrayValue with(Endianness asked) {
    return asked == endianness ? this : new ArrayValue(array, type, bits, scalar, asked);
  }

  @Override
  public boolean mayLack(String name) {
    return NumPyNames.has(scalar ? "generic" : "ndarray", name);
  }

  @Override
  public String typeName() {
    return scalar ? ScalarTypes.nameOf(dtype()) : "numpy.ndarray";
  }

  @Override
  public PyType type() {
    return scalar ? ScalarTypes.of(dtype()) : CreationFunctions.NDARRAY;
  }

  @Override
  public boolean isInstanceOf(String className) {
    return scalar ? ScalarTypes.isSubtype(dtype(), className) : className.equals(typeName());
  }

  @Override
  public String repr() {
    if (isTraced()) {
      return "Traced<" + dtype() + Arrays.toString(array().shape()).replace(" ", "") + ">";
    }
    return scalar ? ArrayFormat.DEFAULT.scalarRepr(array()) : PrintOptions.format().repr(array());
  }

  @Override
  public String str() {
    return isTraced() ? repr() : PrintOptions.format().str(array());
  }

  @Override
  public boolean isTrue() {
    if (typeAtHand() instanceof ElementType known) {
      return ElementType.BOOL.convert(known, bits()) != 0;
    }
    if (array().size() != 1) {
      throw ErrorClass.VALUE.error(
          "the truth value of an array of "
              + array().size()
              + " elements is ambiguous; use a.any() or a.all()");
    }
    return Conversions.truths(array()).toBoolean();
  }

  @Override
  public long length() {
    if (scalar && dtype() instanceof StructType struct) {
      return struct.fields().size();
    }
    if (ndim() == 0) {
      throw ErrorClass.TYPE.error("an array with no axes has no length");
    }
    return array().shape(0);
  }

  @Override
  public Iterator<Object> iterator() {
    long length = length();
    return Generator.counting(() -> length, this::item);
  }

  @Override
  public boolean contains(Object item) {
    return array().equal(Conversions.operand(item)).any().toBoolean();
  }

  @Override
  public Object item(Object key) {
    if (fieldOfOne(key) instanceof NdArray field) {
      return field.ndim() == 0 ? Indexing.get(field, Tuple.of()) : of(field);
    }
    return Indexing.get(array(), key);
  }

  /** One struct takes its fields' positions as well as their names. */
  private @Nullable NdArray fieldOfOne(Object key) {
    return scalar
            && dtype() instanceof StructType struct
            && (key instanceof String || Numbers.unwrap(key) instanceof Long)
        ? array().field(Structs.field(struct, key).name())
        : null;
  }

  @Override
  public void setItem(Object key, Object value) {
    if (fieldOfOne(key) instanceof NdArray field) {
      Indexing.set(field, Tuple.of(), value);
    } else {
      Indexing.set(dtype() instanceof StructType ? array() : target(this), key, value);
    }
  }

  @Override
  public void updateItem(Object key, UnaryOperator<Object> update) {
    ArrayValue old = (ArrayValue) item(key);
    if (old.scalar) {
      setItem(key, update.apply(old));
    } else if (Indexing.givesView(key)) {
      var _ = update.apply(of(target(old))); // A view is updated in place.
    } else {
      // Treated as immutable, the copy stays lazy, and so can fuse with the write.
      Object updated = update.apply(new ArrayValue(old.array(), true));
      DTypeFunctions.requireCast(Conversions.array(updated).dtype(), old.dtype(), "same_kind");
      setItem(key, updated);
    }
  }

  @Override
  public @Nullable Object attribute(String name) {
    return ArrayAttributes.find(this, name);
  }

  @Override
  public void setAttribute(String name, Object value) {
    switch (name) {
      case "real" -> target(this).real().assign(Conversions.operand(value));
      case "imag" -> target(this).imag().assign(Conversions.operand(value));
      case "shape" -> reshapeInPlace(Conversions.longs(value));
      default -> Traceable.super.setAttribute(name, value);
    }
  }

  void setWritable(boolean isWritable) {
    if (!isWritable) {
      array = target(this).broadcastTo(array().shape());
    } else if (!target(this).isWritable()) {
      throw PythonError.unsupported("making a read-only array writeable");
    }
  }

  /** As with JAX's arrays, {@code x += 1} then binds a new array to the name. */
  private boolean isImmutable() {
    return isTraced() && !array().isWritable();
  }

  private void reshapeInPlace(long[] shape) {
    NdArray reshaped = target(this).reshape(shape);
    if (ShapeFunctions.isCopy(reshaped, array())) {
      throw ErrorClass.ATTRIBUTE.error(
          "no view of the array has that shape, so it cannot be set; reshape() makes a copy");
    }
    array = reshaped;
  }

  @Override
  public @Nullable Object binary(Operator operator, Object left, Object right) {
    return ArrayOperators.apply(operator, left, right);
  }

  @Override
  public boolean updateInPlace(Operator operator, Object right) {
    return !scalar && !isImmutable() && ArrayOperators.update(operator, array(), right);
  }

  @Override
  public Object prefix(PrefixOperator operator) {
    return UfuncValue.of(operator).apply(this);
  }

  @Override
  public @Nullable Object number() {
    if (type != null) {
      return type.toNumber(bits);
    }
    return ndim() == 0 && !(dtype() instanceof StructType) ? Conversions.number(array()) : null;
  }

  @Override
  public Object key() {
    if (!scalar) {
      throw Dict.unhashable(this);
    }
    return Dict.keyOf(Conversions.number(array()));
  }
}
