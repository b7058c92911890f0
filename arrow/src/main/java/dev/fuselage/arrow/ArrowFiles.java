package dev.fuselage.arrow;

import dev.fuselage.arrow.internal.ipc.IpcFile;
import dev.fuselage.io.NamedArrays;
import dev.fuselage.io.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Reads Arrow IPC files, also known as Feather, and streams, plain or compressed. The content says
 * which it is, whatever the name. A column is read when it is asked for, and no other with it.
 *
 * {@snippet :
 * try {
 *   Table flights = ArrowFiles.readTable(Path.of("flights.arrow"));
 *   NdArray delay = flights.get("delay");
 *   List<String> airports = flights.text("origin").labels();
 * } catch (java.nio.file.NoSuchFileException notDownloaded) {
 *   IO.println(notDownloaded.getMessage());
 * }
 * }
 */
public final class ArrowFiles {
  private ArrowFiles() {}

  /**
   * The file's columns of numbers. Each is read anew when it is asked for, from all record batches,
   * as {@link ArrowColumn#valuesOrNaN} gives it.
   */
  public static NamedArrays read(Path file) throws IOException {
    IpcFile opened = IpcFile.open(file, null);
    return new Columns(opened.names(), opened::numbersOrNaN);
  }

  /**
   * The file's numbers, text and times, with dictionaries looked up. A null number is NaN, so a
   * column of integers or booleans that has one is float64, and is refused if that would round it.
   */
  public static Table readTable(Path file) throws IOException {
    return Table.from(IpcFile.open(file, null));
  }

  /** The same with {@code filler} for each null number. An integer keeps integers exact. */
  public static Table readTable(Path file, Number filler) throws IOException {
    return Table.from(IpcFile.open(file, Objects.requireNonNull(filler, "filler")));
  }
}
