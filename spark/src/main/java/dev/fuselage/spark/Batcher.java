package dev.fuselage.spark;

import dev.fuselage.NdArray;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Cuts a partition into batches. One also ends where the shape of a column's cells changes. */
record Batcher(List<Column> columns, int mostRows) implements Serializable {
  /** Rows of long arrays make shorter batches. */
  private static final long MOST_ELEMENTS = 1 << 22;

  record Column(int index, ColumnType type) implements Serializable {
    String name() {
      return type.name();
    }
  }

  static Batcher of(StructType schema, List<String> names, int mostRows) {
    if (names.isEmpty()) {
      throw new IllegalArgumentException("name at least one column");
    }
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      int index = schema.fieldIndex(name);
      columns.add(new Column(index, ColumnType.of(name, schema.apply(index).dataType())));
    }
    return new Batcher(List.copyOf(columns), mostRows);
  }

  /** The batches, each of which is read only when it is asked for. */
  Stream<Batch> batches(Iterator<Row> rows) {
    Cutter cutter = new Cutter(rows);
    return Stream.iterate(cutter.next(), batch -> !batch.rows().isEmpty(), _ -> cutter.next());
  }

  private long @Nullable [][] shapesOf(Row row) {
    long[][] shapes = new long[columns.size()][];
    for (int i = 0; i < shapes.length; i++) {
      long[] shape = columns.get(i).type().shapeOf(row.get(columns.get(i).index()));
      if (shape == null) {
        return null;
      }
      shapes[i] = shape;
    }
    return shapes;
  }

  private final class Cutter {
    private final Iterator<Row> source;

    /** The row that did not fit the last batch. */
    private @Nullable Row held;

    Cutter(Iterator<Row> source) {
      this.source = source;
    }

    Batch next() {
      List<Row> rows = new ArrayList<>();
      BitSet computed = new BitSet();
      long[][] common = null;
      long room = mostRows;
      while (rows.size() < room && (held != null || source.hasNext())) {
        Row row = held != null ? held : source.next();
        long[][] shapes = shapesOf(row);
        if (shapes != null && common == null) {
          common = shapes;
          room = Math.min(room, MOST_ELEMENTS / Math.max(1, elementsOf(shapes)));
        } else if (shapes != null && !Arrays.deepEquals(shapes, common)) {
          held = row;
          break;
        }
        held = null;
        computed.set(rows.size(), shapes != null);
        rows.add(row);
      }
      return new Batch(rows, computed, common == null ? List.of() : arrays(rows, computed, common));
    }

    private List<NdArray> arrays(List<Row> rows, BitSet computed, long[][] shapes) {
      List<NdArray> arrays = new ArrayList<>();
      for (Column column : columns) {
        List<Object> cells =
            computed.stream().mapToObj(row -> rows.get(row).get(column.index())).toList();
        arrays.add(column.type().toArray(cells, shapes[arrays.size()]));
      }
      return arrays;
    }

    private static long elementsOf(long[][] shapes) {
      return Arrays.stream(shapes)
          .mapToLong(shape -> Arrays.stream(shape).reduce(1, Math::multiplyExact))
          .sum();
    }
  }
}
