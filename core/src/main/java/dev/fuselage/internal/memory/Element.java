package dev.fuselage.internal.memory;

import dev.fuselage.internal.scalar.ScalarType;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** The layout of one array element: a single scalar, or the flattened fields of a record. */
public final class Element {
  private static final List<Element> SCALARS = scalars();

  private final List<Field> fields;
  private final Field[] indexed;
  private final List<ScalarType> types;
  private final long byteSize;
  private final boolean hasPadding;
  private final ScalarType carrier;
  private final boolean isOneArray;

  /** The size includes any padding. */
  public Element(List<Field> fields, long byteSize) {
    this.fields = fields;
    this.indexed = fields.toArray(new Field[0]);
    this.byteSize = byteSize;
    ScalarType first = fields.isEmpty() ? ScalarType.I64 : fields.getFirst().type().carrier();
    List<ScalarType> each = new ArrayList<>();
    boolean alike = true;
    long used = 0;
    long offsetBits = byteSize;
    for (Field field : fields) {
      each.add(field.type());
      alike &= field.type().carrier() == first;
      used += field.type().byteSize();
      offsetBits |= field.offset();
    }
    this.types = List.copyOf(each);
    this.hasPadding = used < byteSize;
    this.carrier = alike ? first : ScalarType.I64;
    this.isOneArray = alike && used > 0 && offsetBits % first.byteSize() == 0;
  }

  /** A scalar within an element, {@code offset} bytes from its start. */
  public record Field(ScalarType type, long offset) {}

  public static Element of(ScalarType type) {
    return SCALARS.get(type.ordinal());
  }

  /** The fields in order, each aligned as C would. */
  public static Element of(List<ScalarType> types) {
    if (types.size() == 1) {
      return of(types.getFirst());
    }
    List<Field> fields = new ArrayList<>();
    long end = 0;
    int alignment = 1;
    for (ScalarType type : types) {
      fields.add(new Field(type, Math.ceilDiv(end, type.byteSize()) * type.byteSize()));
      end = fields.getLast().offset() + type.byteSize();
      alignment = Math.max(alignment, type.byteSize());
    }
    return new Element(List.copyOf(fields), Math.ceilDiv(end, alignment) * alignment);
  }

  public List<Field> fields() {
    return fields;
  }

  public Field field(int index) {
    return indexed[index];
  }

  public int fieldCount() {
    return indexed.length;
  }

  /** With any padding. */
  public long byteSize() {
    return byteSize;
  }

  public List<ScalarType> types() {
    return types;
  }

  /** Where each field lies, of the elements that start where {@code layout} says. */
  public List<Layout> places(Layout layout) {
    List<Layout> places = new ArrayList<>(fields.size());
    for (Field field : fields) {
      places.add(layout.shifted(field.offset()));
    }
    return places;
  }

  /** The position of a field, or -1. It is quick to find where fields are in memory order. */
  public int indexOf(ScalarType type, long offset) {
    int low = 0;
    for (int high = fields.size() - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      boolean isEarlier = fields.get(middle).offset() < offset;
      low = isEarlier ? middle + 1 : low;
      high = isEarlier ? high : middle;
    }
    for (int tried = 0; tried < fields.size(); tried++) {
      int i = (low + tried) % fields.size();
      if (fields.get(i).offset() == offset) {
        return fields.get(i).type() == type ? i : -1;
      }
    }
    return -1;
  }

  /** The bits of each field of the element that starts at byte {@code offset}. */
  public long[] load(Buffer buffer, long offset) {
    long[] bits = new long[fields.size()];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = buffer.get(fields.get(i).type(), offset + fields.get(i).offset());
    }
    Reference.reachabilityFence(buffer);
    return bits;
  }

  /** Writes the bits of each field to the element that starts at byte {@code offset}. */
  public void store(long[] bits, Buffer buffer, long offset) {
    for (int i = 0; i < bits.length; i++) {
      buffer.set(fields.get(i).type(), offset + fields.get(i).offset(), bits[i]);
    }
  }

  /** Whether some bytes belong to no field. */
  public boolean hasPadding() {
    return hasPadding;
  }

  /** The type of Java array that suits these elements best. */
  public ScalarType carrier() {
    return carrier;
  }

  /** Whether every field is an element of that array. */
  public boolean isOneArray() {
    return isOneArray;
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof Element that
            && byteSize == that.byteSize
            && fields.equals(that.fields));
  }

  @Override
  public int hashCode() {
    return types.hashCode() * 31 + Long.hashCode(byteSize);
  }

  private static List<Element> scalars() {
    List<Element> elements = new ArrayList<>();
    for (ScalarType type : ScalarType.values()) {
      elements.add(new Element(List.of(new Field(type, 0)), type.byteSize()));
    }
    return List.copyOf(elements);
  }
}
