package dev.fuselage.parquet;

import dev.fuselage.io.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Reads a Parquet file, or a folder of them as Spark writes it. A column is read when it is asked
 * for, and no other with it.
 *
 * {@snippet :
 * try {
 *   Table trips = ParquetFiles.readTable(Path.of("trips.parquet"));
 *   NdArray fares = trips.get("fare");
 *   List<String> vendors = trips.text("vendor").labels();
 * } catch (java.nio.file.NoSuchFileException notDownloaded) {
 *   IO.println(notDownloaded.getMessage());
 * }
 * }
 */
public final class ParquetFiles {
  private ParquetFiles() {}

  /**
   * The numbers, text and times. Lists of one length add an axis. Decimals are the nearest float64,
   * or int64 if their scale is 0. A null number is NaN, so a column of integers or booleans that
   * has one is float64, and is refused if that would round it.
   */
  public static Table readTable(Path path) throws IOException {
    return Table.from(Dataset.open(path, null));
  }

  /** The same with {@code filler} for each null number. An integer keeps integers exact. */
  public static Table readTable(Path path, Number filler) throws IOException {
    return Table.from(Dataset.open(path, Objects.requireNonNull(filler, "filler")));
  }
}
