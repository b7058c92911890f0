package dev.fuselage.internal.ops.index;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/**
 * An array that a scalar function reads or writes at computed offsets.
 *
 * @param number that of its first field among the function's tables
 */
public record IndexedArray(int number, DType dtype) {

  /** The fields of the element at {@code offset}, which must be in range where the guard holds. */
  public List<Value> load(Value guard, Value offset) {
    List<Value> fields = new ArrayList<>();
    for (ScalarType type : DTypes.element(dtype).types()) {
      fields.add(guard.builder().load(guard, number + fields.size(), type, offset));
    }
    return fields;
  }

  /** Writes the fields of the element at {@code offset} where the guard holds. */
  public void store(Value guard, Value offset, List<Value> fields) {
    for (int i = 0; i < fields.size(); i++) {
      guard.builder().store(guard, number + i, offset, fields.get(i));
    }
  }

  /** The table that comes after this one. */
  public IndexedArray next(DType other) {
    return new IndexedArray(number + DTypes.element(dtype).fields().size(), other);
  }
}
