package dev.fuselage.io;

import dev.fuselage.NdArray;
import java.util.List;

/**
 * Arrays that are found by name, such as the members of an archive or the columns of a table.
 *
 * {@snippet :
 * Path file = Files.writeString(Files.createTempFile("points", ".csv"), "x,y\n1,2\n3,4\n");
 * NamedArrays columns = Csv.readTable(file);
 * assert columns.names().equals(List.of("x", "y"));
 * assert columns.get("y").sum().toLong() == 6;
 * }
 */
public interface NamedArrays {
  /** The names, in the order of their source. Some may belong to data that has no array form. */
  List<String> names();

  /**
   * The array of that name.
   *
   * @throws java.util.NoSuchElementException if there is no such name
   * @throws IllegalArgumentException if its data has no array form, with the reason
   * @throws java.io.UncheckedIOException if it is read on demand, and that fails
   */
  NdArray get(String name);
}
