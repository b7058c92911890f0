package dev.fuselage.spark.internal.job;

import java.io.Serializable;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * The type of a column that an array can hold.
 *
 * @param name for messages
 * @param depth how many levels of {@code array<...>} a cell has
 */
public record ColumnType(String name, Primitive primitive, int depth) implements Serializable {
  public static ColumnType of(String name, DataType type) {
    if (type instanceof ArrayType array) {
      ColumnType item = of(name, array.elementType());
      return new ColumnType(name, item.primitive, item.depth + 1);
    }
    return Primitive.of(type)
        .map(primitive -> new ColumnType(name, primitive, 0))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "column '%s' holds %s; cast it to boolean, an integer type, float or double"
                        .formatted(name, type.simpleString())));
  }

  public DataType sparkType(boolean containsNull) {
    DataType type = primitive.sparkType();
    for (int level = 0; level < depth; level++) {
      type = DataTypes.createArrayType(type, containsNull);
    }
    return type;
  }
}
