package dev.fuselage.cli;

import dev.fuselage.arrow.ArrowFiles;
import dev.fuselage.io.Csv;
import dev.fuselage.io.CsvOptions;
import dev.fuselage.io.Npy;
import dev.fuselage.io.Npz;
import dev.fuselage.io.Pictures;
import dev.fuselage.io.Table;
import dev.fuselage.parquet.ParquetFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Opens bound files, and closes those that stay open. */
final class Inputs implements AutoCloseable {
  private final Map<String, String> tableOptions;
  private final @Nullable Number filler;
  private final boolean mapped;
  private final Set<String> names = new HashSet<>();
  private final List<Npz> archives = new ArrayList<>();

  /** It tells standard error which decoders it picks. A logger keeps its level only while held. */
  private static final class Hardwood {
    static final Logger LOG = Logger.getLogger("dev.hardwood");
  }

  Inputs(Map<String, String> tableOptions, @Nullable Number filler, boolean mapped) {
    this.filler = filler;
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
      case "arrow", "arrows", "feather", "ipc" ->
          filler == null ? ArrowFiles.readTable(file) : ArrowFiles.readTable(file, filler);
      case "parquet", "parq", "pq" -> readParquet(file);
      case "png", "jpg", "jpeg" -> Pictures.load(file);
      case "csv", "tsv", "tab", "txt", "dat", "gz" -> Csv.readTable(file, csvOptions());
      default -> {
        if (Files.isDirectory(file)) {
          yield readParquet(file);
        }
        throw new IllegalArgumentException(
            "cannot tell what "
                + file
                + " holds: its name must end in .npy, .npz, .arrow, .parquet, .csv, .tsv,"
                + " .txt, .png or .jpg");
      }
    };
  }

  private Table readParquet(Path path) throws IOException {
    Hardwood.LOG.setLevel(Level.WARNING);
    return filler == null ? ParquetFiles.readTable(path) : ParquetFiles.readTable(path, filler);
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
