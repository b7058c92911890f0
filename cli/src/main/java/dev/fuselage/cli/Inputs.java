package dev.fuselage.cli;

import dev.fuselage.arrow.ArrowFiles;
import dev.fuselage.io.Csv;
import dev.fuselage.io.CsvOptions;
import dev.fuselage.io.Npy;
import dev.fuselage.io.Npz;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Opens bound files, and closes those that stay open. */
final class Inputs implements AutoCloseable {
  private final Map<String, String> tableOptions;
  private final boolean mapped;
  private final Set<String> names = new HashSet<>();
  private final List<Npz> archives = new ArrayList<>();

  Inputs(Map<String, String> tableOptions, boolean mapped) {
    this.tableOptions = tableOptions;
    this.mapped = mapped;
  }

  /** The array, archive or table that the file holds. */
  Object open(Binding binding) throws IOException {
    if (!names.add(binding.name())) {
      throw new IllegalArgumentException("the name " + binding.name() + " is bound twice");
    }
    Path file = binding.file();
    return switch (Extensions.of(file)) {
      case "npy" ->
          mapped ? Npy.map(file, FileChannel.MapMode.READ_ONLY, Arena.ofAuto()) : Npy.load(file);
      case "npz" -> {
        archives.add(Npz.open(file));
        yield archives.getLast();
      }
      case "arrow", "arrows", "feather", "ipc" -> ArrowFiles.read(file);
      case "csv", "tsv", "tab", "txt", "dat", "gz" -> Csv.readTable(file, csvOptions());
      default ->
          throw new IllegalArgumentException(
              "cannot tell what "
                  + file
                  + " holds: its name must end in .npy, .npz, .arrow, .csv, .tsv or .txt");
    };
  }

  private CsvOptions csvOptions() {
    CsvOptions options = CsvOptions.DEFAULT;
    for (Map.Entry<String, String> option : tableOptions.entrySet()) {
      options = options.with(option.getKey(), option.getValue());
    }
    return options;
  }

  @Override
  public void close() {
    try {
      for (Npz archive : archives) {
        archive.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
