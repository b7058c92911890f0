package dev.fuselage.internal.memory;

import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

/** Elements of one type in a buffer. */
public record Region(Buffer buffer, ScalarType type, Layout layout) {

  /** The Java array that holds the elements, if each of them is one of its elements. */
  public @Nullable Object array() {
    return layout.isAligned(type.byteSize()) ? buffer.array(type) : null;
  }

  /** Other elements of the same buffer. */
  public Region with(Layout other) {
    return new Region(buffer, type, other);
  }
}
