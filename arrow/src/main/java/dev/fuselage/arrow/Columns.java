package dev.fuselage.arrow;

import dev.fuselage.NdArray;
import dev.fuselage.io.NamedArrays;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;

/** The columns of a schema, each of which is converted when it is asked for. */
record Columns(List<String> names, IntFunction<NdArray> convert) implements NamedArrays {
  @Override
  public NdArray get(String name) {
    int matches = Collections.frequency(names(), name);
    if (matches == 0) {
      throw new NoSuchElementException(
          "there is no column '" + name + "'; the columns are " + names());
    }
    if (matches > 1) {
      throw new IllegalArgumentException(matches + " columns are called '" + name + "'");
    }
    return convert.apply(names.indexOf(name));
  }

  @Override
  public String toString() {
    return "Arrow columns " + names();
  }
}
