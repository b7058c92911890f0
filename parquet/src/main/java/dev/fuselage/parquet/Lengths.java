package dev.fuselage.parquet;

import dev.fuselage.internal.columnar.Damage;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.RowGroup;
import java.io.IOException;
import java.nio.ByteOrder;

/**
 * Checks the lengths that a file declares, before Hardwood meets them. It allocates whatever they
 * say, and never returns from a page that runs past its chunk.
 */
final class Lengths {
  private static final int TYPE = 1;
  private static final int UNCOMPRESSED_SIZE = 2;
  private static final int COMPRESSED_SIZE = 3;
  private static final int VALUE_COUNT = 1;

  /** The field that has a page's own header, by its type: data, index, dictionary, data V2. */
  private static final int[] HEADER_FIELDS = {5, 6, 7, 8};

  private static final int INDEX_PAGE = 1;
  private static final int DICTIONARY_PAGE = 2;

  /** Some writers get a chunk's total wrong, so a page of a harmless size may exceed it. */
  private static final long HARMLESS_BYTES = 1 << 24;

  private Lengths() {}

  static void checkFooter(Ranges file) throws IOException {
    long end = file.length() - Ranges.MAGIC.length() - Integer.BYTES;
    int length = file.readRange(end, Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).getInt();
    if (length <= 0 || length > end - Ranges.MAGIC.length()) {
      throw new Damage("its footer declares %d of its %d bytes".formatted(length, file.length()));
    }
    new ThriftReader(file, end - length, end).struct();
  }

  static void checkPages(Ranges file, RowGroup group, Leaf leaf) throws IOException {
    ColumnChunk chunk = group.columns().get(leaf.index());
    ColumnMetaData totals = chunk.metaData();
    long start = chunk.chunkStartOffset();
    file.require(start, totals.totalCompressedSize());
    long left = totals.numValues();
    if (leaf.lists().isEmpty() ? left != group.numRows() : left < group.numRows()) {
      throw new Damage("it has %d values in a group of %d rows".formatted(left, group.numRows()));
    }
    ThriftReader pages = new ThriftReader(file, start, start + totals.totalCompressedSize());
    while (left > 0) {
      ThriftReader.Struct page = pages.struct();
      pages.skip(page.count(COMPRESSED_SIZE));
      long size = page.count(UNCOMPRESSED_SIZE);
      requireAtMost(size, Math.max(totals.totalUncompressedSize(), HARMLESS_BYTES), "bytes");
      long type = page.count(TYPE);
      ThriftReader.Struct header =
          type < HEADER_FIELDS.length ? page.structs().get(HEADER_FIELDS[(int) type]) : null;
      if (header == null) {
        throw new Damage("a page of type " + type + " lacks its header");
      }
      if (type == DICTIONARY_PAGE) {
        requireAtMost(header.count(VALUE_COUNT), size * Byte.SIZE, "entries");
      } else if (type != INDEX_PAGE) {
        requireAtMost(header.count(VALUE_COUNT), left, "values");
        left -= header.count(VALUE_COUNT);
      }
    }
  }

  private static void requireAtMost(long declared, long most, String things) {
    if (declared > most) {
      throw new Damage("a page declares %d %s, of at most %d".formatted(declared, things, most));
    }
  }
}
