package dev.fuselage.internal.io;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.type.DType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * How a file holds the elements of a dtype.
 *
 * @param swapped the scalars whose byte order is not this machine's
 */
public record ElementFormat(DType dtype, List<Element.Field> swapped) {

  /** Every scalar in one byte order. */
  public static ElementFormat of(DType dtype, ByteOrder order) {
    List<Element.Field> swapped = new ArrayList<>();
    for (Element.Field field : DTypes.element(dtype).fields()) {
      if (order != ByteOrder.nativeOrder() && field.type().byteSize() > 1) {
        swapped.add(field);
      }
    }
    return new ElementFormat(dtype, swapped);
  }

  public boolean isNative() {
    return swapped.isEmpty();
  }

  /** Turns whole elements from the file's byte order to the machine's, or back. */
  void swap(MemorySegment elements) {
    if (isNative()) {
      return;
    }
    int width = swapped.getFirst().type().byteSize();
    if ((long) swapped.size() * width == dtype.byteSize()
        && swapped.stream().allMatch(field -> field.type().byteSize() == width)) {
      reverse(elements, 0, width, elements.byteSize() / width);
      return;
    }
    for (long start = 0; start < elements.byteSize(); start += dtype.byteSize()) {
      for (Element.Field field : swapped) {
        reverse(elements, start + field.offset(), field.type().byteSize(), 1);
      }
    }
  }

  private static void reverse(MemorySegment bytes, long offset, int width, long count) {
    ValueLayout scalar =
        switch (width) {
          case Short.BYTES -> ValueLayout.JAVA_SHORT_UNALIGNED;
          case Integer.BYTES -> ValueLayout.JAVA_INT_UNALIGNED;
          default -> ValueLayout.JAVA_LONG_UNALIGNED;
        };
    ValueLayout big = scalar.withOrder(ByteOrder.BIG_ENDIAN);
    ValueLayout little = scalar.withOrder(ByteOrder.LITTLE_ENDIAN);
    MemorySegment.copy(bytes, big, offset, bytes, little, offset, count);
  }
}
