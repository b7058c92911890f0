package dev.fuselage.arrow;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;

/**
 * An Arrow vector as arrays. Numbers share its memory; booleans, which Arrow packs as bits, are
 * unpacked lazily. Each fixed-size list adds an axis.
 *
 * {@snippet :
 * try (var allocator = new org.apache.arrow.memory.RootAllocator();
 *     var vector = ArrowVectors.toVector("x", Nd.arange(4), allocator);
 *     var arena = Arena.ofShared()) {
 *   assert ArrowColumn.of(vector, arena).values().sum().toLong() == 6;
 * }
 * }
 */
public final class ArrowColumn {
  private final String name;
  private final NdArray values;
  private final NdArray valid;
  private final boolean hasNulls;

  private ArrowColumn(String name, NdArray values, NdArray valid, boolean hasNulls) {
    this.name = name;
    this.values = values;
    this.valid = valid;
    this.hasNulls = hasNulls;
  }

  /**
   * Holds on to the vector's memory until the arena closes, even if the vector closes first. After
   * that, whatever still has to read the memory throws.
   *
   * @throws dev.fuselage.error.DTypeException if it holds neither numbers nor booleans
   */
  public static ArrowColumn of(FieldVector vector, Arena arena) {
    DType dtype = ArrowTypes.dtypeOf(vector.getField());
    int count = vector.getValueCount();
    boolean hasNulls = vector.getNullCount() > 0;
    NdArray valid =
        hasNulls ? bits(vector.getValidityBuffer(), count, arena) : Nd.ones(DType.BOOL, count);
    if (vector instanceof FixedSizeListVector list) {
      ArrowColumn items = of(list.getDataVector(), arena);
      long[] shape =
          LongStream.concat(
                  LongStream.of(count, list.getListSize()),
                  Arrays.stream(items.values.shape()).skip(1))
              .toArray();
      Index used = Index.to((long) count * list.getListSize());
      NdArray itemsValid =
          items.valid.slice(used).reshape(shape).transpose().logicalAnd(valid).transpose();
      return new ArrowColumn(
          vector.getName(),
          items.values.slice(used).reshape(shape),
          itemsValid,
          hasNulls || items.hasNulls);
    }
    NdArray values =
        dtype == DType.BOOL
            ? bits(vector.getDataBuffer(), count, arena)
            : Nd.wrap(share(vector.getDataBuffer(), arena), dtype, count);
    return new ArrowColumn(vector.getName(), values, valid, hasNulls);
  }

  /**
   * The values. Writes to numbers reach the vector.
   *
   * @throws IllegalArgumentException if some are null
   */
  public NdArray values() {
    if (hasNulls) {
      throw new IllegalArgumentException(
          "the Arrow column '"
              + name
              + "' has "
              + valid.logicalNot().sum().toLong()
              + " nulls; use valuesOrNaN(), or valuesOr(filler) with valid()");
    }
    return values;
  }

  /** The values, with {@code filler} for each null. Integers become float64 if it is a float. */
  public NdArray valuesOr(Object filler) {
    return Nd.where(valid, values, filler);
  }

  /** The values as they are if none is null, and otherwise floats with NaN for each null. */
  public NdArray valuesOrNaN() {
    return hasNulls ? valuesOr(Double.NaN) : values;
  }

  /** The mask of the values that are not null. */
  public NdArray valid() {
    return valid;
  }

  /** The buffer's bytes, which stay allocated for as long as the arena lives. */
  @SuppressWarnings("restricted")
  static MemorySegment share(ArrowBuf buffer, Arena arena) {
    if (buffer.capacity() == 0) {
      return arena.allocate(0);
    }
    MemorySegment bytes =
        MemorySegment.ofAddress(buffer.memoryAddress())
            .reinterpret(buffer.capacity(), arena, _ -> buffer.getReferenceManager().release());
    buffer.getReferenceManager().retain();
    return bytes;
  }

  private static NdArray bits(ArrowBuf buffer, int count, Arena arena) {
    NdArray bytes = Nd.wrap(share(buffer, arena), DType.UINT8, Math.ceilDiv(count, Byte.SIZE), 1);
    return bytes
        .rightShift(Nd.arange(0, Byte.SIZE, 1, DType.UINT8))
        .bitwiseAnd(1)
        .astype(DType.BOOL)
        .ravel()
        .slice(Index.to(count));
  }
}
