package dev.fuselage.arrow.internal.ipc;

import dev.fuselage.arrow.internal.column.Chunk;
import dev.fuselage.internal.columnar.Damage;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;

/** Steps through the fields of one batch, whose nodes and buffers are listed depth first. */
final class BatchReader {
  /** In place of a compressed buffer's length, where compression would have saved nothing. */
  private static final long STORED = -1;

  private final Input input;
  private final Batch batch;
  private int nextNode;
  private long nextBuffer;
  private int nextView;

  BatchReader(Input input, Batch batch) {
    this.input = input;
    this.batch = batch;
  }

  /** Passes over a field, and reads none of its bytes. */
  void skip(Field field) {
    nextNode++;
    nextBuffer += bufferCount(field, isEncoded(field));
    for (int i = 0; !isEncoded(field) && i < field.childrenLength(); i++) {
      skip(field.children(i));
    }
  }

  /** The field's part of the batch: indices, or its entries if the batch is its dictionary. */
  Chunk read(Field field, Arena arena) throws IOException {
    Chunk chunk = read(field, isEncoded(field) && batch.dictionary() == null, arena);
    if (chunk.length() != batch.header().length()) {
      throw new Damage(
          "it has %d rows in a batch of %d".formatted(chunk.length(), batch.header().length()));
    }
    return chunk;
  }

  private Chunk read(Field field, boolean encoded, Arena arena) throws IOException {
    long count = bufferCount(field, encoded);
    if (nextNode >= batch.header().nodesLength()
        || count > batch.header().buffersLength() - nextBuffer) {
      throw new Damage("the batch has fewer buffers than the schema needs");
    }
    FieldNode node = batch.header().nodes(nextNode++);
    List<MemorySegment> buffers = new ArrayList<>();
    while (buffers.size() < count) {
      buffers.add(load(batch.header().buffers((int) nextBuffer++), arena));
    }
    List<Chunk> children = new ArrayList<>();
    for (int i = 0; !encoded && i < field.childrenLength(); i++) {
      children.add(read(field.children(i), isEncoded(field.children(i)), arena));
    }
    return new Chunk(node.length(), node.nullCount(), buffers, children);
  }

  private MemorySegment load(Buffer buffer, Arena arena) throws IOException {
    long bodyLength = batch.message().bodyLength();
    if (buffer.offset() < 0 || buffer.length() > bodyLength - buffer.offset()) {
      throw new Damage(
          "a buffer of %d bytes at %d lies outside its batch of %d"
              .formatted(buffer.length(), buffer.offset(), bodyLength));
    }
    MemorySegment bytes = input.segment(batch.body() + buffer.offset(), buffer.length(), arena);
    BodyCompression compression = batch.header().compression();
    if (compression == null || bytes.byteSize() == 0) {
      return bytes;
    }
    long length = bytes.get(Chunk.LONG, 0);
    MemorySegment content = bytes.asSlice(Long.BYTES);
    if (length == STORED) {
      return content;
    }
    if (length == 0) {
      return content.asSlice(0, 0);
    }
    return switch (compression.codec()) {
      case CompressionType.LZ4_FRAME -> Lz4Frame.decompress(content, length, arena);
      case CompressionType.ZSTD -> ZstdFrame.decompress(content, length, arena);
      default -> throw new Damage("its compression is neither LZ4 nor Zstandard");
    };
  }

  private static boolean isEncoded(Field field) {
    return field.dictionary() != null;
  }

  private long bufferCount(Field field, boolean encoded) {
    int oldValidity = batch.message().version() < MetadataVersion.V5 ? 1 : 0;
    return switch (encoded ? Type.Int : field.typeType()) {
      case Type.Null -> 0;
      case Type.RunEndEncoded -> oldValidity;
      case Type.Struct_, Type.FixedSizeList -> 1;
      case Type.Int, Type.FloatingPoint, Type.Bool, Type.Decimal, Type.FixedSizeBinary -> 2;
      case Type.Date, Type.Time, Type.Timestamp, Type.Interval, Type.Duration -> 2;
      case Type.List, Type.LargeList, Type.Map -> 2;
      case Type.Binary, Type.LargeBinary, Type.Utf8, Type.LargeUtf8 -> 3;
      case Type.ListView, Type.LargeListView -> 3;
      case Type.BinaryView, Type.Utf8View -> 2 + viewedBufferCount();
      case Type.Union ->
          (((Union) field.type(new Union())).mode() == UnionMode.Dense ? 2 : 1) + oldValidity;
      default ->
          throw new Damage("it cannot be found behind '" + field.name() + "', of an unknown type");
    };
  }

  private long viewedBufferCount() {
    boolean listed = nextView < batch.header().variadicBufferCountsLength();
    long count = listed ? batch.header().variadicBufferCounts(nextView++) : -1;
    if (count < 0 || count > batch.header().buffersLength()) {
      throw new Damage("the batch does not say how many buffers its views have");
    }
    return count;
  }
}
