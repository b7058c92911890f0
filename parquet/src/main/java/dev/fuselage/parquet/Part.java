package dev.fuselage.parquet;

import dev.fuselage.internal.columnar.Cells;
import dev.fuselage.internal.columnar.Damage;
import dev.fuselage.internal.columnar.FileStamp;
import dev.fuselage.internal.columnar.Labels;
import dev.fuselage.internal.columnar.Reading;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.SchemaNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One Parquet file, of which only the footer has been read. */
record Part(
    Reading reading, FileStamp stamp, FileMetaData footer, List<SchemaNode> fields, long rowCount) {
  private static final int VALUES_PER_BATCH = 1 << 17;

  static Part open(Path file) throws IOException {
    Reading reading = new Reading("Parquet", file.toString());
    FileStamp stamp = FileStamp.of(file);
    try (Ranges ranges = new Ranges(stamp, new byte[0])) {
      return reading.metadata(
          () -> {
            ranges.requireParquet();
            Lengths.checkFooter(ranges);
            try (ParquetFileReader reader = ParquetFileReader.open(ranges)) {
              FileMetaData footer = reader.getFileMetaData();
              List<SchemaNode> fields = reader.getFileSchema().getRootNode().children();
              return new Part(reading, stamp, footer, fields, rowsIn(footer));
            } catch (IOException unreadable) {
              throw new Damage("its footer cannot be read (" + unreadable.getMessage() + ")");
            }
          });
    }
  }

  List<String> names() {
    return fields.stream().map(field -> Objects.requireNonNullElse(field.name(), "")).toList();
  }

  Leaf column(int column) {
    return Leaf.of(fields.get(column));
  }

  /** The column's batches, from all row groups. */
  List<Cells> read(Leaf leaf, Labels labels) throws IOException {
    List<Cells> batches = new ArrayList<>();
    if (rowCount == 0) {
      return batches;
    }
    List<RowGroup> groups = footer.rowGroups().stream().filter(it -> it.numRows() > 0).toList();
    try (Ranges ranges = new Ranges(stamp, OneColumnFooter.of(leaf, footer, groups))) {
      for (RowGroup group : groups) {
        Lengths.checkPages(ranges, group, leaf);
      }
      try (ParquetFileReader file = ParquetFileReader.open(ranges);
          ColumnReader reader = file.buildColumnReader(0).batchSize(batchRows(leaf)).build()) {
        while (reader.nextBatch()) {
          batches.add(leaf.decode(reader, labels));
        }
      }
    }
    long found = batches.stream().mapToLong(Cells::length).sum();
    if (found != rowCount) {
      throw new Damage("it has %d rows, where the footer declares %d".formatted(found, rowCount));
    }
    return batches;
  }

  private int batchRows(Leaf leaf) {
    double values =
        footer.rowGroups().stream().mapToDouble(group -> leaf.chunkIn(group).numValues()).sum();
    double rows = Math.min((double) rowCount, VALUES_PER_BATCH * (rowCount / values));
    return Math.clamp((long) rows, 1, VALUES_PER_BATCH);
  }

  private static long rowsIn(FileMetaData footer) {
    if (footer.rowGroups().stream().anyMatch(group -> group.numRows() < 0)) {
      throw new Damage("its footer declares a negative number of rows");
    }
    return footer.rowGroups().stream().mapToLong(RowGroup::numRows).reduce(0, Math::addExact);
  }
}
