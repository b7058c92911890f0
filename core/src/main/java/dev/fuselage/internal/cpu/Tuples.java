package dev.fuselage.internal.cpu;

import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/** Rows of tuples, held as one primitive array for each field. */
final class Tuples {
  private Tuples() {}

  static Object[] allocate(List<ScalarType> types, int length) {
    Object[] fields = new Object[types.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = JavaArrays.allocate(types.get(i), length);
    }
    return fields;
  }

  static void copy(Object[] source, Object[] target, int length) {
    for (int i = 0; i < source.length; i++) {
      System.arraycopy(source[i], 0, target[i], 0, length);
    }
  }
}
