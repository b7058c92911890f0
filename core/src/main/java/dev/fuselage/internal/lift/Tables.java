package dev.fuselage.internal.lift;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.ops.index.IndexedArray;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the captured arrays whose elements a lambda uses, and notes where it writes to them. */
final class Tables {
  private final Lifting lifting;
  private final Map<Source, Entry> entries = new LinkedHashMap<>();
  private final List<Write> writes = new ArrayList<>();
  private int count;

  /**
   * An array.
   *
   * @param place the line that first uses it
   */
  record Entry(Source source, IndexedArray table, @Nullable String place, boolean isWritten) {}

  /**
   * One store of the function.
   *
   * @param array its number among the {@link #entries}
   * @param always whether every call makes it
   */
  record Write(int array, @Nullable String place, boolean always) {}

  Tables(Lifting lifting) {
    this.lifting = lifting;
  }

  /** An array that is only measured needs no table, and is not evaluated. */
  IndexedArray of(Symbol.Memory memory) {
    return of(memory.source(), memory.dtype());
  }

  IndexedArray of(Source source, DType dtype) {
    Entry entry = entries.get(source);
    if (entry == null) {
      entry = new Entry(source, new IndexedArray(count, dtype), lifting.place(), false);
      entries.put(source, entry);
      count += fieldCount(entry.table());
    }
    return entry.table();
  }

  /** Writes an element where {@code valid} holds: under {@code guard}, if its index is in range. */
  void store(Symbol.Memory memory, Guard guard, Value valid, Value offset, List<Value> fields) {
    of(memory).store(valid, offset, fields);
    if (!valid.is(0)) {
      int array = List.copyOf(entries.keySet()).indexOf(memory.source());
      fields.forEach(_ -> writes.add(new Write(array, lifting.place(), guard.always())));
    }
  }

  /** In the order of the function's stores. */
  List<Write> writes() {
    return List.copyOf(writes);
  }

  /** In the order of the finished function's tables. */
  List<Entry> entries(ScalarFunction function) {
    BitSet written = function.writtenTables();
    return entries.values().stream()
        .map(
            entry -> {
              int first = entry.table().number();
              return new Entry(
                  entry.source(),
                  entry.table(),
                  entry.place(),
                  !written.get(first, first + fieldCount(entry.table())).isEmpty());
            })
        .toList();
  }

  private static int fieldCount(IndexedArray table) {
    return DTypes.element(table.dtype()).fields().size();
  }
}
