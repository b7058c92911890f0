package dev.fuselage.cli;

import dev.fuselage.NdArray;
import dev.fuselage.io.Table;
import dev.fuselage.script.ScriptValue;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A script's result as a table. */
final class ResultTable {
  private ResultTable() {}

  /** A table, or a dict whose keys are the header; null for anything else. */
  static @Nullable Table of(ScriptValue result) {
    return switch (result.toJava()) {
      case Table table -> table;
      case Map<?, ?> dict -> ofDict(dict);
      default -> null;
    };
  }

  private static @Nullable Table ofDict(Map<?, ?> dict) {
    Table table = null;
    for (Map.Entry<?, ?> entry : dict.entrySet()) {
      String name = entry.getKey().toString();
      Object values = columnOf(entry.getValue());
      table = table == null ? Table.of(name, values) : table.with(name, values);
    }
    return table;
  }

  /** A single value is one row. */
  private static Object columnOf(Object value) {
    return switch (value) {
      case NdArray array -> array.ndim() == 0 ? array.reshape(1) : array;
      case List<?> items -> withGaps(items);
      case ScriptValue other when !isNone(other) -> columnOf(other.toArray());
      default -> withGaps(List.of(value));
    };
  }

  private static List<?> withGaps(List<?> items) {
    Double gap = items.stream().anyMatch(String.class::isInstance) ? null : (Double) Double.NaN;
    return items.stream().map(item -> isNone(item) ? gap : item).toList();
  }

  private static boolean isNone(Object item) {
    return item instanceof ScriptValue value && value.repr().equals("None");
  }
}
