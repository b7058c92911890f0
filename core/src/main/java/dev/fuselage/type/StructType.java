package dev.fuselage.type;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.loader.WeakClass;
import java.lang.foreign.StructLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The dtype of a C struct: named fields at fixed offsets. Make one from a Java record, with a
 * {@link #builder}, or from an FFM layout or a NumPy descr.
 *
 * {@snippet :
 * record Particle(byte kind, double mass, float charge) {}
 * StructType type = StructType.of(Particle.class);
 * assert type.offset("mass") == 8 && type.byteSize() == 24;
 * assert type.packed().byteSize() == 13;
 * }
 *
 * <p>As in NumPy, two struct types are equal if they have the same size, and the same fields in the
 * same order at the same offsets. The type's own name and its alignment do not count.
 */
public final class StructType extends DType {
  /** The most scalars in one struct, counting those of nested structs and array fields. */
  public static final int MAX_SCALARS = 1 << 20;

  /** How deep structs may nest. */
  public static final int MAX_DEPTH = 32;

  private final List<Field> fields;
  private final Map<String, Field> byName = new HashMap<>();
  private final Traits traits;
  private final long scalarCount;
  private final int depth;
  private final int hash;

  /** Whether it is known to promote with itself to itself. A lost update only repeats work. */
  private boolean isCompact;

  /**
   * A member of a struct.
   *
   * @param shape the extents of an array field, whose items are of {@code dtype}; otherwise empty
   * @param offset in bytes from the start of the struct
   */
  public record Field(String name, DType dtype, List<Long> shape, long offset) {
    /** Checks that the name is not empty, and that no number is negative. */
    public Field {
      shape = List.copyOf(shape);
      if (name.isEmpty()) {
        throw new IllegalArgumentException("a field needs a name");
      }
      if (offset < 0 || offset > Integer.MAX_VALUE) {
        throw new IllegalArgumentException("field '" + name + "' cannot be at offset " + offset);
      }
      double items = 1;
      for (long extent : shape) {
        items *= Math.max(extent, 1);
        if (extent < 0 || items > MAX_SCALARS) {
          throw new IllegalArgumentException(
              "field '"
                  + name
                  + "' cannot have the shape "
                  + shape
                  + ": extents start at 0, and a struct holds at most "
                  + MAX_SCALARS
                  + " scalars");
        }
      }
    }

    /** The number of items: 1 unless it is an array. */
    public long count() {
      long count = 1;
      for (long extent : shape) {
        count *= extent;
      }
      return count;
    }

    /** The size of all its items. */
    public long byteSize() {
      return count() * dtype.byteSize();
    }

    long end() {
      return offset + byteSize();
    }

    Field at(long otherOffset) {
      return new Field(name, dtype, shape, otherOffset);
    }
  }

  /** What C needs to know of a struct, and NumPy does not. */
  record Traits(
      @Nullable String name, long alignment, boolean vector, Map<String, WeakClass> enums) {}

  StructType(List<Field> fields, long byteSize, Traits traits) {
    super(
        traits.name() != null ? traits.name() : "void" + byteSize * Byte.SIZE,
        Kind.STRUCT,
        byteSize);
    this.fields = List.copyOf(fields);
    this.traits = traits;
    long scalars = 0;
    int deepest = 0;
    for (Field field : fields) {
      if (byName.put(field.name(), field) != null) {
        throw new IllegalArgumentException("field '" + field.name() + "' occurs more than once");
      }
      if (field.dtype() instanceof StructType nested) {
        scalars += field.count() * nested.scalarCount;
        deepest = Math.max(deepest, nested.depth);
      } else {
        scalars += field.count() * (field.dtype().isComplex() ? 2 : 1);
      }
    }
    this.scalarCount = scalars;
    this.depth = deepest + 1;
    this.hash = Objects.hash(this.fields, byteSize);
    checkLimits();
    checkPlaces();
  }

  /**
   * The C struct with a record's components, in order. They may be primitives, enums (the ordinal
   * as an int32), {@link Complex}, other records, and arrays of these with a {@link Length}.
   *
   * @throws DTypeException for any other component, or a class that is no record
   */
  public static StructType of(Class<?> type) {
    return RecordStructs.of(type);
  }

  /**
   * The struct that an FFM layout describes. Its members have names, but for padding.
   *
   * @throws DTypeException for a union, or a member in the other byte order
   */
  public static StructType of(StructLayout layout) {
    return ForeignLayouts.toStruct(layout);
  }

  /**
   * The struct of a NumPy descr, as {@link #descr} gives it.
   *
   * @throws DTypeException if it is no descr, or has a field that is big-endian or no number
   */
  public static StructType fromDescr(List<?> descr) {
    return Descrs.toStruct(descr);
  }

  /**
   * OpenCL's vector of 2, 3, 4, 8 or 16 numbers, which is aligned to its size; 3 take the room of
   * 4. The fields are x, y, z and w, or s0 to sf in a vector of 8 or 16.
   */
  public static StructType vector(DType item, int width) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < Math.min(width, 16); i++) {
      names.add(width <= 4 ? "xyzw".substring(i, i + 1) : "s" + Integer.toHexString(i));
    }
    return vector(item, width, names);
  }

  static StructType vector(DType item, int width, List<String> names) {
    if (!item.isInteger() && !item.isFloat()) {
      throw new DTypeException("a vector holds integers or floats, not " + item);
    }
    if (!List.of(2, 3, 4, 8, 16).contains(width)) {
      throw new IllegalArgumentException("a vector has 2, 3, 4, 8 or 16 items, not " + width);
    }
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      fields.add(new Field(name, item, List.of(), fields.size() * item.byteSize()));
    }
    long byteSize = (width == 3 ? 4 : width) * item.byteSize();
    return new StructType(
        fields, byteSize, new Traits(item + "x" + width, byteSize, true, Map.of()));
  }

  /** Starts a struct that is declared field by field. */
  public static StructBuilder builder() {
    return new StructBuilder();
  }

  /** The fields, in the order of their declaration. */
  public List<Field> fields() {
    return fields;
  }

  /** The names of the fields, in order. */
  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  /**
   * The field of this name.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Field field(String name) {
    Field field = byName.get(name);
    if (field == null) {
      throw new IllegalArgumentException(
          "no field of name '" + name + "'; the fields are " + names());
    }
    return field;
  }

  /** Where a field starts, in bytes. Further names go down into nested structs. */
  public long offset(String name, String... nested) {
    Field field = field(name);
    long offset = field.offset();
    for (String next : nested) {
      if (!(field.dtype() instanceof StructType inner)) {
        throw new IllegalArgumentException(
            "field '"
                + field.name()
                + "' is "
                + field.dtype()
                + ", which has no field '"
                + next
                + "'");
      }
      field = inner.field(next);
      offset += field.offset();
    }
    return offset;
  }

  /** The enum whose ordinals a field holds, if it was declared as one. */
  @SuppressWarnings("unchecked") // the builder takes only enums
  public Optional<Class<? extends Enum<?>>> enumType(String name) {
    return Optional.ofNullable(traits.enums().get(field(name).name()))
        .flatMap(WeakClass::get)
        .map(type -> (Class<? extends Enum<?>>) type);
  }

  /** Whether it is one of OpenCL's vector types. */
  public boolean isVector() {
    return traits.vector();
  }

  /** Whether it was given a name of its own, by a record or by {@link #withName}. */
  public boolean isNamed() {
    return traits.name() != null;
  }

  /** The same struct under another {@link #name}, which C declarations use. */
  public StructType withName(String name) {
    return new StructType(
        fields, byteSize(), new Traits(name, alignment(), isVector(), traits.enums()));
  }

  /**
   * The same fields with no padding between or after them, in nested structs too. A vector stays
   * whole.
   */
  public StructType packed() {
    return isVector() ? this : relaid(builder().packed(), StructType::packed);
  }

  /** The same fields where a C compiler would put them, in nested structs too. */
  public StructType aligned() {
    return isVector() ? this : relaid(builder(), StructType::aligned);
  }

  /** Some of the fields, in the order given, where they are now and with the same size in all. */
  public StructType select(String... names) {
    List<Field> chosen = Stream.of(names).map(this::field).toList();
    return new StructType(chosen, byteSize(), new Traits(null, alignment(), false, traits.enums()));
  }

  @Override
  public long alignment() {
    return traits.alignment();
  }

  /** The FFM layout, with its padding; the members are in the order of their offsets. */
  @Override
  public StructLayout layout() {
    return ForeignLayouts.ofStruct(this);
  }

  /**
   * NumPy's {@code dtype.descr}. Each entry is a name, then a type string or a nested descr, and
   * for an array field its shape. Padding has an empty name.
   *
   * @throws IllegalArgumentException if the fields are not in the order of their offsets
   */
  public List<List<Object>> descr() {
    return Descrs.of(this);
  }

  /**
   * Structs with the same field names and shapes promote field by field. As in NumPy, the gaps that
   * {@link #select} or given offsets left are closed; a named struct with itself stays as it is.
   */
  @Override
  public DType promote(DType other) {
    if (equals(other) && (isNamed() || isCompact)) {
      return this;
    }
    if (!(other instanceof StructType that)
        || !names().equals(that.names())
        || !allPairs(that, (mine, theirs) -> mine.shape().equals(theirs.shape()))) {
      return super.promote(other);
    }
    StructBuilder common = alignment() > 1 || that.alignment() > 1 ? builder() : builder().packed();
    for (Field field : fields) {
      DType dtype = field.dtype().promote(that.field(field.name()).dtype());
      common.add(new Field(field.name(), dtype, field.shape(), 0));
    }
    StructType promoted = common.build();
    if (equals(other) && equals(promoted)) {
      isCompact = true;
      return this;
    }
    return promoted;
  }

  /**
   * Structs are cast field by field, by position, whatever the names. Only an unsafe cast changes
   * the shape of an array field, or makes a number of a struct, which must have one field.
   */
  @Override
  public boolean canCast(DType target, Casting rule) {
    if (rule == Casting.NO) {
      return equals(target);
    }
    if (!(target instanceof StructType that)) {
      return rule == Casting.UNSAFE
          && fields.size() == 1
          && fields.getFirst().dtype().canCast(target, rule);
    }
    return allPairs(
        that,
        (from, to) ->
            (rule == Casting.UNSAFE || from.shape().isEmpty() || from.shape().equals(to.shape()))
                && from.dtype().canCast(to.dtype(), rule));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof StructType that
            && hash == that.hash
            && byteSize() == that.byteSize()
            && fields.equals(that.fields));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** The struct as NumPy prints a dtype. */
  @Override
  public String toString() {
    return Descrs.format(this);
  }

  List<Field> inMemoryOrder() {
    return fields.stream()
        .sorted(Comparator.comparingLong(Field::offset).thenComparingLong(Field::end))
        .toList();
  }

  private boolean allPairs(StructType that, BiPredicate<Field, Field> test) {
    return fields.size() == that.fields.size()
        && IntStream.range(0, fields.size())
            .allMatch(i -> test.test(fields.get(i), that.fields.get(i)));
  }

  private StructType relaid(StructBuilder builder, UnaryOperator<StructType> change) {
    for (Field field : fields) {
      DType dtype =
          field.dtype() instanceof StructType nested ? change.apply(nested) : field.dtype();
      builder.add(new Field(field.name(), dtype, field.shape(), 0));
    }
    return builder.build(traits.name(), traits.enums());
  }

  private void checkLimits() {
    if (scalarCount == 0 || scalarCount > MAX_SCALARS) {
      throw new IllegalArgumentException(
          "a struct holds from 1 to " + MAX_SCALARS + " scalars, not " + scalarCount,
          scalarCount == 0 ? new UnsupportedOperationException("a struct with no numbers") : null);
    }
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("structs nest at most " + MAX_DEPTH + " deep");
    }
    if (byteSize() > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "a struct takes under 2 GiB, not " + byteSize() + " bytes");
    }
  }

  private void checkPlaces() {
    Field before = null;
    for (Field field : inMemoryOrder()) {
      if (before != null && field.offset() < before.end()) {
        throw new IllegalArgumentException(
            "field '"
                + field.name()
                + "' at offset "
                + field.offset()
                + " overlaps '"
                + before.name()
                + "', which ends at "
                + before.end(),
            new UnsupportedOperationException("a struct with fields that overlap"));
      }
      if (field.end() > byteSize()) {
        throw new IllegalArgumentException(
            "field '"
                + field.name()
                + "' ends at byte "
                + field.end()
                + ", outside a struct of "
                + byteSize()
                + " bytes");
      }
      before = field;
    }
  }
}
