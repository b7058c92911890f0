package dev.fuselage.io;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Vec;
import dev.fuselage.error.DTypeException;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.record.Labels;
import dev.fuselage.internal.record.ValueTypes;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.lang.reflect.RecordComponent;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;

/** Makes a vector of records from the columns that have their components' names. */
final class TableRecords {
  private final Table table;
  private final List<Part> parts = new ArrayList<>();

  /** A component that is not itself a record, and the way to it through the structs. */
  private record Part(List<String> path, ComponentColumn column) {}

  private TableRecords(Table table) {
    this.table = table;
  }

  static <R extends Record> Vec<R> read(Table table, Class<R> type) {
    StructType struct = StructType.of(type);
    TableRecords records = new TableRecords(table);
    records.find(List.of(), type, struct);
    Labels labels =
        Labels.union(records.parts.stream().map(part -> part.column().labels()).toList());
    return records.assemble(struct, labels).asVec(type, labels);
  }

  /** Refuses an array of anything but numbers, which no column holds. */
  static void requireColumnType(String name, Class<?> type) {
    Class<?> item = type;
    while (item.isArray()) {
      item = item.componentType();
    }
    if (type.isArray()
        && (item.isEnum()
            || ValueTypes.dtypeOf(item) != null
            || DType.of(item) instanceof StructType)) {
      throw new DTypeException(
          "component " + name + " cannot be a column: only numbers come in arrays there");
    }
  }

  private void find(List<String> outer, Class<?> record, StructType struct) {
    for (RecordComponent component : record.getRecordComponents()) {
      List<String> path = new ArrayList<>(outer);
      path.add(component.getName());
      StructType.Field field = struct.field(component.getName());
      Class<?> type = component.getType();
      if (type.isRecord() && field.dtype() instanceof StructType inner) {
        find(path, type, inner);
      } else {
        String name = String.join(".", path);
        requireColumnType(name, type);
        parts.add(new Part(path, new ComponentColumn(table, columnFor(name, record), type, field)));
      }
    }
  }

  private NdArray assemble(StructType struct, Labels labels) {
    if (parts.isEmpty() || Words.isWide(struct)) {
      NdArray structs = Nd.zeros(struct, table.rowCount());
      for (Part part : parts) {
        NdArray field = structs;
        for (String name : part.path()) {
          field = field.field(name);
        }
        field.assign(part.column().values(labels));
      }
      return structs;
    }
    List<NdArray> scalars = new ArrayList<>();
    for (Part part : parts) {
      NdArray values = part.column().values(labels);
      long items = part.column().itemCount();
      NdArray rows = values.reshape(table.rowCount(), items);
      for (long item = 0; item < items; item++) {
        scalars.addAll(Columns.snapshot(rows.transpose().get(item)));
      }
    }
    return Columns.join(struct, scalars);
  }

  /** A Java name cannot have a column's spaces and marks, so only letters and digits count. */
  private String columnFor(String component, Class<?> record) {
    if (table.names().contains(component)) {
      return component;
    }
    List<String> alike =
        table.names().stream().filter(name -> key(name).equals(key(component))).toList();
    String source = table.columns().source();
    if (alike.isEmpty()) {
      throw new NoSuchElementException(
          "%s has no column for component %s of record %s: it has %s"
              .formatted(source, component, record.getSimpleName(), Excerpts.list(table.names())));
    }
    if (alike.size() > 1) {
      throw new FileFormatException(
          source,
          "component %s of record %s could be any of the columns %s"
              .formatted(component, record.getSimpleName(), Excerpts.list(alike)));
    }
    return alike.getFirst();
  }

  private static String key(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
