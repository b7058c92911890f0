package dev.fuselage.script.internal.numpy;

import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Generator;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Tuple;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The objects that turn subscripts into values, and the functions that count through indices. */
final class IndexTricks {
  private IndexTricks() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "mgrid", "ogrid" -> new Grids(name.equals("ogrid"));
      case "r_" -> Concatenator.ROWS;
      case "c_" -> Concatenator.COLUMNS;
      case "s_", "index_exp" -> new IndexExpression(name.equals("index_exp"));
      case "ndindex" ->
          Args.function(name, "*shape", a -> new Generator(name, indices(a.spreadLongs("shape"))));
      case "ndenumerate" -> Args.function(name, "arr", a -> enumerate(a.array("arr")));
      default -> null;
    };
  }

  /** Each index of a shape as a tuple, the last axis changing first. */
  static Iterator<Object> indices(long[] shape) {
    long count = count(shape);
    return Generator.counting(() -> count, position -> index(position, shape));
  }

  private static long count(long[] shape) {
    long count = 1;
    for (long extent : shape) {
      if (extent < 0) {
        throw ErrorClass.VALUE.error("a dimension cannot be negative: " + extent);
      }
      count = Math.multiplyExact(count, extent);
    }
    return count;
  }

  static Tuple index(long position, long[] shape) {
    long[] index = new long[shape.length];
    long rest = position;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      index[axis] = rest % shape[axis];
      rest /= shape[axis];
    }
    return Tuple.ofInts(index);
  }

  private static Generator enumerate(NdArray array) {
    long[] shape = array.shape();
    return new Generator(
        "ndenumerate",
        Generator.counting(
            array::size,
            position -> {
              Tuple index = index(position, shape);
              return Tuple.of(index, Indexing.get(array, index));
            }));
  }

  private record IndexExpression(boolean givesTuples) implements PyObject {
    @Override
    public String typeName() {
      return "IndexExpression";
    }

    @Override
    public Object item(Object key) {
      return givesTuples && !(key instanceof Tuple) ? Tuple.of(key) : key;
    }
  }
}
