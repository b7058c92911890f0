package dev.fuselage.parquet;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.columnar.Batches;
import dev.fuselage.internal.columnar.Cells;
import dev.fuselage.internal.columnar.Damage;
import dev.fuselage.internal.columnar.Labels;
import dev.fuselage.internal.columnar.Reading;
import dev.fuselage.internal.columnar.Tensors;
import dev.fuselage.io.Progress;
import dev.fuselage.io.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One or more files with the same columns, whose rows follow one another. */
record Dataset(String description, List<Part> parts, @Nullable Number filler)
    implements Table.Source {

  static Dataset open(Path path, @Nullable Number filler) throws IOException {
    List<Part> parts = new ArrayList<>();
    for (Path file : Files.isDirectory(path) ? filesIn(path) : List.of(path)) {
      parts.add(Part.open(file));
      if (!parts.getLast().names().equals(parts.getFirst().names())) {
        throw new FileFormatException(
            file.toString(), "its columns are not those of " + parts.getFirst().stamp().file());
      }
    }
    return new Dataset(path.toString(), parts, filler);
  }

  @Override
  public List<String> names() {
    return parts.getFirst().names();
  }

  @Override
  public long rowCount() {
    return parts.stream().mapToLong(Part::rowCount).sum();
  }

  @Override
  public Table.Kind kind(int column) {
    try {
      return parts.getFirst().column(column).type().kind();
    } catch (RuntimeException reasonThatReadingGives) {
      return Table.Kind.UNSUPPORTED;
    }
  }

  @Override
  public Object read(int column) {
    String name = names().get(column);
    return new Reading("Parquet", description).column(name, () -> read(column, name));
  }

  private Object read(int column, String name) {
    ValueType type = parts.getFirst().column(column).type();
    Labels labels = new Labels();
    List<Cells> batches = new ArrayList<>();
    try (Progress.Task task = Progress.current().start(description, parts.size())) {
      int done = 0;
      for (Part part : parts) {
        batches.addAll(part.reading().column(name, () -> part.read(sameIn(part, column), labels)));
        task.advanceTo(++done);
      }
    }
    Cells cells = batches.isEmpty() ? type.noRows() : Batches.join(batches);
    if (type.kind() == Table.Kind.NUMBERS && cells.values().ndim() == 2) {
      cells = Tensors.shaped(cells, ArrowSchemas.metadata(parts.getFirst().footer(), name));
    }
    return type.toColumn(cells, labels, filler);
  }

  private Leaf sameIn(Part part, int column) {
    Leaf first = parts.getFirst().column(column);
    Leaf own = part.column(column);
    if (!own.type().equals(first.type()) || own.lists().size() != first.lists().size()) {
      throw new Damage("it has another type in " + parts.getFirst().stamp().file());
    }
    return own;
  }

  /** As in Spark, a name that starts with a dot or an underscore is no part of the data. */
  private static List<Path> filesIn(Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> entries = Files.list(folder)) {
      files =
          entries
              .filter(entry -> !String.valueOf(entry.getFileName()).matches("(?s)[._].*"))
              .sorted()
              .toList();
    }
    if (Files.exists(folder.resolve("_delta_log"))) {
      throw new FileFormatException(
          folder.toString(), "it is a Delta table, whose files may hold rows that were deleted");
    }
    if (files.isEmpty() || files.stream().anyMatch(Files::isDirectory)) {
      throw new FileFormatException(
          folder.toString(),
          files.isEmpty()
              ? "the folder has no Parquet files"
              : "the folder is partitioned into others; read each of those by itself");
    }
    return files;
  }
}
