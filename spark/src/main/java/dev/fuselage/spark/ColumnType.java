package dev.fuselage.spark;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Converts between the cells of one column and the rows of an array.
 *
 * @param depth how many levels of {@code array<...>} a cell has
 */
record ColumnType(String name, Primitive primitive, int depth) implements Serializable {
  private static final long[] SCALAR = {};

  static ColumnType of(String name, DataType type) {
    if (type instanceof ArrayType array) {
      ColumnType item = of(name, array.elementType());
      return new ColumnType(name, item.primitive, item.depth + 1);
    }
    for (Primitive primitive : Primitive.values()) {
      if (primitive.sparkType().equals(type)) {
        return new ColumnType(name, primitive, 0);
      }
    }
    throw new IllegalArgumentException(
        "column '%s' holds %s; cast it to boolean, an integer type, float or double"
            .formatted(name, type.simpleString()));
  }

  DataType sparkType() {
    return depth == 0
        ? primitive.sparkType()
        : DataTypes.createArrayType(new ColumnType(name, primitive, depth - 1).sparkType(), false);
  }

  /** The shape of a cell, or null if it is null or holds one. */
  long @Nullable [] shapeOf(@Nullable Object cell) {
    return shapeOf(cell, depth);
  }

  /** The array of cells that all have {@code shape}. */
  NdArray toArray(List<Object> cells, long[] shape) {
    long[] whole = LongStream.concat(LongStream.of(cells.size()), Arrays.stream(shape)).toArray();
    Object elements =
        primitive.newArray(Math.toIntExact(Arrays.stream(whole).reduce(1, Math::multiplyExact)));
    flatten(cells, depth + 1, elements, 0);
    return Nd.wrap(elements).reshape(whole);
  }

  /** The cell of each row of an array. */
  List<Object> toCells(NdArray array) {
    if (array.ndim() != depth + 1) {
      throw new IllegalArgumentException(
          "column '%s' of type %s needs a result of %d axes, not one of shape %s"
              .formatted(
                  name, sparkType().simpleString(), depth + 1, Arrays.toString(array.shape())));
    }
    Object elements = primitive.newArray(Math.toIntExact(array.size()));
    Nd.wrap(elements).reshape(array.shape()).assign(array);
    return nest(elements, array.shape(), 0, 0);
  }

  private long @Nullable [] shapeOf(@Nullable Object cell, int levels) {
    if (cell == null || levels == 0) {
      return cell == null ? null : SCALAR;
    }
    List<?> items = itemsOf(cell);
    long[] shape = new long[levels];
    for (Object item : items) {
      long[] inner = shapeOf(item, levels - 1);
      if (inner == null) {
        return null;
      }
      if (shape[0]++ > 0 && !Arrays.equals(inner, 0, inner.length, shape, 1, levels)) {
        throw new IllegalArgumentException(
            "column '" + name + "' has a cell whose inner arrays differ in length");
      }
      System.arraycopy(inner, 0, shape, 1, inner.length);
    }
    return shape;
  }

  private int flatten(List<?> items, int levels, Object elements, int start) {
    int next = start;
    for (Object item : items) {
      if (levels == 1) {
        primitive.set(elements, next++, item);
      } else {
        next = flatten(itemsOf(item), levels - 1, elements, next);
      }
    }
    return next;
  }

  /** The items of the sub-array that is number {@code outer} among those that start at an axis. */
  private List<Object> nest(Object elements, long[] shape, int axis, int outer) {
    int count = (int) shape[axis];
    List<Object> items = new ArrayList<>(count);
    for (int i = outer * count; items.size() < count; i++) {
      items.add(
          axis == depth
              ? primitive.get(elements, i)
              : CollectionConverters.asScala(nest(elements, shape, axis + 1, i)));
    }
    return items;
  }

  private static List<?> itemsOf(Object cell) {
    return CollectionConverters.asJava((Seq<?>) cell);
  }
}
