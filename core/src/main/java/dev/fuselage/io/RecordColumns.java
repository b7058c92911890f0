package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.Vec;
import dev.fuselage.type.StructType;
import java.lang.reflect.RecordComponent;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a table of a vector of records, with a column for each component. */
final class RecordColumns {
  private final List<String> labels;
  private final Map<String, Object> columns = new LinkedHashMap<>();

  private RecordColumns(List<String> labels) {
    this.labels = labels;
  }

  static Table tableOf(Vec<? extends Record> records) {
    Vec<?> now = records.copy().eval();
    RecordColumns parts = new RecordColumns(now.labels());
    if (records.dtype() instanceof StructType) {
      parts.addAll("", now.elementType(), now.toNdArray());
    }
    @Nullable Table table = null;
    for (Map.Entry<String, Object> column : parts.columns.entrySet()) {
      table =
          table == null
              ? Table.of(column.getKey(), column.getValue())
              : table.with(column.getKey(), column.getValue());
    }
    if (table == null) {
      throw new IllegalArgumentException(
          "record " + records.elementType().getSimpleName() + " has no fields to make columns of");
    }
    return table;
  }

  private void addAll(String prefix, Class<?> record, NdArray structs) {
    List<String> fields = ((StructType) structs.dtype()).names();
    RecordComponent[] components = record.getRecordComponents();
    for (int i = 0; i < components.length; i++) {
      String name = prefix + components[i].getName();
      Class<?> type = components[i].getType();
      NdArray field = structs.field(fields.get(i));
      if (type.isRecord() && field.dtype() instanceof StructType) {
        addAll(name + ".", type, field);
      } else {
        TableRecords.requireColumnType(name, type);
        columns.put(name, valuesOf(type, field));
      }
    }
  }

  private Object valuesOf(Class<?> type, NdArray field) {
    if (type == String.class) {
      return TextColumn.ofCodes(field, labels);
    }
    if (type == char.class || type == Character.class) {
      return TextColumn.of(
          Arrays.stream(field.toIntArray()).mapToObj(Character::toString).toList());
    }
    if (type.isEnum()) {
      return TextColumn.ofCodes(
          field,
          Arrays.stream(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList());
    }
    if (type == LocalDate.class) {
      return TimeColumn.ofCounts(field, ChronoUnit.DAYS, LocalDate.class);
    }
    return Temporal.class.isAssignableFrom(type)
        ? TimeColumn.of(field.asVec(type.asSubclass(Temporal.class)).toList())
        : field.copy();
  }
}
