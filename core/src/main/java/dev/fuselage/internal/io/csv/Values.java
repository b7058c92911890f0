package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.scalar.ScalarType;

/** A list of elements that grows within the memory limit, while their number is unknown. */
final class Values {
  private static final int FIRST_CAPACITY = 16;

  private final ScalarType type;
  private Buffer buffer;
  private long size;

  Values(ScalarType type) {
    this.type = type;
    this.buffer = Allocator.allocate(type, FIRST_CAPACITY);
  }

  long size() {
    return size;
  }

  void add(long bits) {
    if ((size + 1) * type.byteSize() > buffer.byteSize()) {
      Buffer outgrown = buffer;
      buffer = copy(type, size * 2);
      Allocator.release(outgrown);
    }
    set(size++, bits);
  }

  long get(long index) {
    return buffer.get(type, index * type.byteSize());
  }

  void set(long index, long bits) {
    buffer.set(type, index * type.byteSize(), bits);
  }

  /** Removes the last {@code count} elements of every row of {@code width}. */
  void dropEndOfRows(int width, int count) {
    long kept = 0;
    for (long i = 0; i < size; i++) {
      if (i % width < width - count) {
        set(kept++, get(i));
      }
    }
    size = kept;
  }

  /** A copy of the bits, in a buffer that suits {@code sameWidth}. */
  Buffer toBuffer(ScalarType sameWidth) {
    return copy(sameWidth, size);
  }

  /** The elements whose scalars, one after another, are these values. */
  Buffer toStructs(Element element) {
    int scalars = element.fields().size();
    Buffer structs = Allocator.allocate(element, size / scalars);
    for (long i = 0; i < size; i++) {
      Element.Field field = element.fields().get((int) (i % scalars));
      structs.set(field.type(), i / scalars * element.byteSize() + field.offset(), get(i));
    }
    return structs;
  }

  private Buffer copy(ScalarType sameWidth, long capacity) {
    Buffer copy = Allocator.allocate(sameWidth, capacity);
    Copies.bytes(buffer, 0, copy, 0, size * type.byteSize());
    return copy;
  }
}
