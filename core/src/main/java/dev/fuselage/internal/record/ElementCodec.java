package dev.fuselage.internal.record;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.loader.ClassCache;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodType;
import java.nio.LongBuffer;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Converts between Java values and the canonical bits of an element's scalars. Where they hold
 * strings it needs {@linkplain #withLabels labels}, which have no part in its equality.
 */
public final class ElementCodec<T> {
  static final String NULL_ELEMENT = "an element cannot be null";

  /** A class meets few dtypes, unless a program makes struct types in a loop. */
  private static final int MAX_KNOWN = 32;

  private static final ClassCache<Map<DType, ElementCodec<?>>> KNOWN =
      new ClassCache<>(_ -> new ConcurrentHashMap<>());

  private final Class<T> type;
  private final DType dtype;
  private final JavaForm form;
  private final int scalarCount;
  private final BitSet textScalars;
  private final Dictionary dictionary;

  /** Its loops over many elements, which all codecs of one class and dtype share. */
  private final Conversions conversions;

  @SuppressWarnings("unchecked") // int.class is a Class<Integer>
  private ElementCodec(Class<T> type, DType dtype) {
    this.type = (Class<T>) MethodType.methodType(type).wrap().returnType();
    this.dtype = dtype;
    this.form = JavaForms.of(type, dtype, "an element");
    this.scalarCount = DTypes.element(dtype).fields().size();
    this.textScalars = textScalarsOf(form);
    this.dictionary = Dictionary.NONE;
    this.conversions = new Conversions();
  }

  private ElementCodec(ElementCodec<T> plain, Dictionary dictionary) {
    this.type = plain.type;
    this.dtype = plain.dtype;
    this.form = plain.form;
    this.scalarCount = plain.scalarCount;
    this.textScalars = plain.textScalars;
    this.dictionary = dictionary;
    this.conversions = plain.conversions;
  }

  /** The codec for a class in its own dtype. */
  public static <T> ElementCodec<T> of(Class<T> type) {
    return of(type, ValueTypes.dtypeOf(type) instanceof DType own ? own : DType.of(type));
  }

  /**
   * The codec for the usual class of a number: uint8 and uint16 are Integer, and uint32 is Long.
   */
  public static ElementCodec<?> of(DType dtype) {
    Class<?> type =
        switch (dtype.kind()) {
          case BOOL -> Boolean.class;
          case UNSIGNED -> dtype.byteSize() < Integer.BYTES ? Integer.class : Long.class;
          case SIGNED ->
              MethodType.methodType(((ValueLayout) dtype.layout()).carrier()).wrap().returnType();
          case FLOAT -> dtype == DType.FLOAT64 ? Double.class : Float.class;
          case COMPLEX -> Complex.class;
          case STRUCT ->
              throw new DTypeException(
                  "name the record class that an element of " + dtype + " is read as");
        };
    return of(type, dtype);
  }

  /**
   * The codec for values of {@code type} in an array of {@code dtype}. A Java number must be of the
   * same family and at least as wide. A record must have the struct's fields in order, wherever
   * they lie.
   *
   * @throws DTypeException if the class does not suit the dtype
   */
  @SuppressWarnings("unchecked") // a class's map holds its own codecs
  public static <T> ElementCodec<T> of(Class<T> type, DType dtype) {
    Map<DType, ElementCodec<?>> known = KNOWN.get(type);
    ElementCodec<?> codec = known.get(dtype);
    if (codec == null) {
      if (known.size() >= MAX_KNOWN) {
        known.clear();
      }
      codec = new ElementCodec<>(type, dtype);
      known.put(dtype, codec);
    }
    return (ElementCodec<T>) codec;
  }

  /** The scalars of {@code value} as an element of {@code dtype}, which its class must suit. */
  public static long[] bitsOf(Object value, DType dtype) {
    return of(classOf(value), dtype).encodeAny(value);
  }

  /** The class of a value as an element, which for an enum's constant is the enum. */
  public static Class<?> classOf(Object value) {
    return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
  }

  /** The class of the values; for a primitive, its box. */
  public Class<T> javaClass() {
    return type;
  }

  public JavaForm form() {
    return form;
  }

  /** Whether an element is or holds a string. */
  public boolean hasText() {
    return !textScalars.isEmpty();
  }

  /** The strings that its codes stand for now. */
  public Labels labels() {
    return hasText() ? dictionary.labels() : Labels.EMPTY;
  }

  /** The codec of another array, whose strings start as these, and grow as values are encoded. */
  public ElementCodec<T> withLabels(Labels labels) {
    return hasText() ? new ElementCodec<>(this, new Dictionary(labels)) : this;
  }

  /** The same, with no strings so far. */
  public ElementCodec<T> withNewLabels() {
    return withLabels(Labels.EMPTY);
  }

  /** The codec that keeps no strings alive. */
  public ElementCodec<T> withoutLabels() {
    return hasText() ? new ElementCodec<>(this, Dictionary.NONE) : this;
  }

  /**
   * This codec, if it can read and write.
   *
   * @throws DTypeException if its elements hold strings, for which it has no labels
   */
  public ElementCodec<T> requireUsable() {
    if (hasText()) {
      dictionary.requireReal();
    }
    return this;
  }

  /** The element at a byte offset in the array's storage. */
  public T read(NdArray array, long offset) {
    return decode(Reads.allBits(array, offset));
  }

  public DType dtype() {
    return dtype;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ElementCodec<?> that && type == that.type && dtype.equals(that.dtype);
  }

  @Override
  public int hashCode() {
    return 31 * type.hashCode() + dtype.hashCode();
  }

  @Override
  public String toString() {
    return type.getSimpleName() + " as " + dtype.name();
  }

  public long[] encode(T value) {
    return encodeAny(value);
  }

  long[] encodeAny(@Nullable Object value) {
    LongBuffer bits = LongBuffer.allocate(scalarCount);
    form.write(type.cast(Objects.requireNonNull(value, NULL_ELEMENT)), bits, dictionary);
    return bits.array();
  }

  public T decode(long... bits) {
    return type.cast(form.read(LongBuffer.wrap(bits), dictionary));
  }

  Dictionary dictionary() {
    return dictionary;
  }

  Conversions conversions() {
    return conversions;
  }

  /** Which of its scalars are codes. Nobody may change the set. */
  public BitSet textScalars() {
    return textScalars;
  }

  private static BitSet textScalarsOf(JavaForm form) {
    BitSet text = new BitSet(0);
    int scalar = 0;
    for (JavaForm leaf : form.leaves().toList()) {
      text.set(scalar, leaf instanceof JavaForm.OfText);
      scalar += leaf instanceof JavaForm.OfTwo ? 2 : 1;
    }
    return text;
  }
}
