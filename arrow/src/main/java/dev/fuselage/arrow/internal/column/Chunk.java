package dev.fuselage.arrow.internal.column;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.columnar.Damage;
import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The buffers of one field in one record batch, in the order of Arrow's columnar format. */
public record Chunk(
    long length, long nullCount, List<MemorySegment> buffers, List<Chunk> children) {
  public static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  public static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  public Chunk {
    if (length < 0 || length == Long.MAX_VALUE) {
      throw new Damage("it declares " + length + " values");
    }
  }

  /** No rows, which still have a dtype and a shape. */
  public static Chunk empty(Field field) {
    return new Chunk(
        0,
        0,
        Collections.nCopies(3, MemorySegment.ofArray(new long[0])),
        field.getChildren().stream().map(Chunk::empty).toList());
  }

  /** The vector's own buffers, which stay allocated for as long as the arena lives. */
  public static Chunk of(FieldVector vector, Arena arena) {
    return new Chunk(
        vector.getValueCount(),
        vector.getNullCount(),
        vector.getFieldBuffers().stream().map(buffer -> share(buffer, arena)).toList(),
        vector.getChildrenFromFields().stream().map(child -> of(child, arena)).toList());
  }

  /** The buffer's bytes, which stay allocated for as long as the arena lives. */
  @SuppressWarnings("restricted")
  public static MemorySegment share(ArrowBuf buffer, Arena arena) {
    if (buffer.capacity() == 0) {
      return arena.allocate(0);
    }
    MemorySegment bytes =
        MemorySegment.ofAddress(buffer.memoryAddress())
            .reinterpret(buffer.capacity(), arena, _ -> buffer.getReferenceManager().release());
    buffer.getReferenceManager().retain();
    return bytes;
  }

  /** The first {@code count} items of a buffer. */
  MemorySegment items(int buffer, long count, long itemSize) {
    MemorySegment bytes = buffers.get(buffer);
    if (count > bytes.byteSize() / itemSize) {
      throw new Damage(
          "a buffer of %d bytes is too short for %d values".formatted(bytes.byteSize(), length));
    }
    return bytes.asSlice(0, count * itemSize);
  }

  /** A buffer of bits, which are unpacked lazily. */
  NdArray bits(int buffer) {
    long count = Math.ceilDiv(length, Byte.SIZE);
    return Nd.wrap(items(buffer, count, 1), DType.UINT8, count, 1)
        .rightShift(Nd.arange(0, Byte.SIZE, 1, DType.UINT8))
        .bitwiseAnd(1)
        .astype(DType.BOOL)
        .ravel()
        .slice(Index.to(length));
  }

  /** The mask of the rows that are not null, if any is. */
  @Nullable NdArray valid() {
    return nullCount == 0 ? null : bits(0);
  }

  /** Where each row of text or lists starts, and after those where the last one ends. */
  IntToLongFunction offsets(boolean large) {
    MemorySegment offsets = items(1, length == 0 ? 0 : length + 1, large ? 8 : 4);
    return large ? row -> offsets.getAtIndex(LONG, row) : row -> offsets.getAtIndex(INT, row);
  }

  boolean isNull(long row) {
    return nullCount != 0
        && (buffers.getFirst().get(ValueLayout.JAVA_BYTE, row >> 3) >> (row & 7) & 1) == 0;
  }

  /** The length, for types whose values pass through a Java array. */
  int shortLength() {
    if (length > Integer.MAX_VALUE - Long.BYTES) {
      throw new Damage("a batch of text, decimals or lists has under 2^31 rows, not " + length);
    }
    return (int) length;
  }
}
