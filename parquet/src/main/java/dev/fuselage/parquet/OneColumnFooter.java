package dev.fuselage.parquet;

import dev.fuselage.internal.columnar.Damage;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.metadata.SchemaElement;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A footer that shows Hardwood one column of a file, under a plain name. Even given an index, it
 * finds a column by its dotted name: so it misses {@code Sepal.Length}, and reads a struct's {@code
 * s.b} for a later {@code b}. It also fails on a row group that has no rows.
 *
 * <p>The numbers are the field numbers of {@code parquet.thrift}.
 */
final class OneColumnFooter {
  private static final String NAME = "c";
  private static final int REQUIRED = 0;
  private static final int OPTIONAL = 1;
  private static final int REPEATED = 2;
  private static final int LIST = 3;

  private OneColumnFooter() {}

  /** The bytes to put after the file's end. */
  static byte[] of(Leaf leaf, FileMetaData file, List<RowGroup> groups) {
    byte[] footer =
        ThriftWriter.encode(
            Map.of(
                1, file.version(),
                2, schema(leaf, file),
                3, groups.stream().mapToLong(RowGroup::numRows).sum(),
                4, groups.stream().map(group -> rowGroup(leaf, group)).toList()));
    return ByteBuffer.allocate(footer.length + Integer.BYTES + Ranges.MAGIC.length())
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(footer)
        .putInt(footer.length)
        .put(Ranges.MAGIC.getBytes(StandardCharsets.US_ASCII))
        .array();
  }

  private static List<Map<Integer, Object>> schema(Leaf leaf, FileMetaData file) {
    List<Map<Integer, Object>> elements = new ArrayList<>();
    elements.add(Map.of(4, NAME, 5, 1));
    for (boolean optional : leaf.lists()) {
      elements.add(Map.of(3, optional ? OPTIONAL : REQUIRED, 4, NAME, 5, 1, 6, LIST));
      elements.add(Map.of(3, REPEATED, 4, NAME, 5, 1));
    }
    SchemaElement own =
        file.schema().stream()
            .skip(1)
            .filter(SchemaElement::isPrimitive)
            .toList()
            .get(leaf.index());
    Map<Integer, Object> values =
        new HashMap<>(
            Map.of(1, own.type().ordinal(), 3, leaf.optional() ? OPTIONAL : REQUIRED, 4, NAME));
    if (own.typeLength() != null) {
      values.put(2, own.typeLength());
    }
    elements.add(values);
    return elements;
  }

  private static Map<Integer, Object> rowGroup(Leaf leaf, RowGroup group) {
    ColumnMetaData chunk = leaf.chunkIn(group);
    if (chunk.codec() == CompressionCodec.BROTLI || chunk.codec() == CompressionCodec.LZO) {
      throw new Damage(
          "it is compressed with %s; only Snappy, gzip, Zstandard and LZ4 are supported"
              .formatted(chunk.codec()));
    }
    Map<Integer, Object> metadata =
        new HashMap<>(
            Map.of(
                1, chunk.type().ordinal(),
                2, List.of(),
                3, Collections.nCopies(2 * leaf.lists().size() + 1, NAME),
                4, chunk.codec().ordinal(),
                5, chunk.numValues(),
                6, chunk.totalUncompressedSize(),
                7, chunk.totalCompressedSize(),
                9, chunk.dataPageOffset()));
    if (chunk.dictionaryPageOffset() != null) {
      metadata.put(11, chunk.dictionaryPageOffset());
    }
    return Map.of(
        1, List.of(Map.of(2, 0L, 3, metadata)),
        2, chunk.totalUncompressedSize(),
        3, group.numRows());
  }
}
