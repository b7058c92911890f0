package dev.fuselage.type;

import dev.fuselage.internal.loader.WeakClass;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Declares a {@link StructType} field by field. Fields go where a C compiler would put them, unless
 * the struct is {@link #packed} or an offset is given.
 *
 * {@snippet :
 * StructType header = StructType.builder()
 *     .field("magic", DType.UINT8, 4)
 *     .field("version", DType.UINT16)
 *     .fieldAt(16, "length", DType.INT64)
 *     .byteSize(32)
 *     .build();
 * assert header.offset("version") == 4;
 * }
 */
public final class StructBuilder {
  private final List<StructType.Field> fields = new ArrayList<>();
  private final BitSet placed = new BitSet();
  private final Map<String, WeakClass> enums = new HashMap<>();
  private @Nullable String name;
  private boolean packed;
  private OptionalLong byteSize = OptionalLong.empty();

  StructBuilder() {}

  /** Adds a field after the last one. With a {@code shape} it is an array. */
  public StructBuilder field(String name, DType dtype, long... shape) {
    return add(new StructType.Field(name, dtype, LongStream.of(shape).boxed().toList(), 0));
  }

  /** Adds an int32 field that holds the ordinal of an enum constant. */
  public StructBuilder field(String name, Class<? extends Enum<?>> type, long... shape) {
    enums.put(name, WeakClass.of(type));
    return field(name, DType.INT32, shape);
  }

  /** Adds a field at an offset in bytes, which need not be aligned. Fields may not overlap. */
  public StructBuilder fieldAt(long offset, String name, DType dtype, long... shape) {
    add(new StructType.Field(name, dtype, LongStream.of(shape).boxed().toList(), offset));
    placed.set(fields.size() - 1);
    return this;
  }

  /** Leaves no padding between or after the fields, as NumPy does without {@code align=True}. */
  public StructBuilder packed() {
    packed = true;
    return this;
  }

  /** Sets the size of one element, which may leave padding at its end. */
  public StructBuilder byteSize(long size) {
    byteSize = OptionalLong.of(size);
    return this;
  }

  /** Names the struct, for messages and C declarations. */
  public StructBuilder name(String structName) {
    name = structName;
    return this;
  }

  /**
   * The struct. It has C's alignment if its offsets and its size allow that, and otherwise none.
   *
   * @throws IllegalArgumentException if there is no field, or fields share a name or overlap, or
   *     they do not fit the size given
   */
  public StructType build() {
    return build(name, enums);
  }

  StructType build(@Nullable String structName, Map<String, WeakClass> enumFields) {
    List<StructType.Field> laid = new ArrayList<>();
    long end = 0;
    long alignment = 1;
    boolean natural = true;
    for (StructType.Field field : fields) {
      long wanted = packed ? 1 : field.dtype().alignment();
      StructType.Field next = placed.get(laid.size()) ? field : field.at(roundUp(end, wanted));
      laid.add(next);
      end = Math.max(end, next.end());
      alignment = Math.max(alignment, wanted);
      natural &= next.offset() % wanted == 0;
    }
    long size = byteSize.orElse(natural ? roundUp(end, alignment) : end);
    long actual = natural && size % alignment == 0 ? alignment : 1;
    return new StructType(
        laid, size, new StructType.Traits(structName, actual, false, Map.copyOf(enumFields)));
  }

  StructBuilder add(StructType.Field field) {
    fields.add(field);
    return this;
  }

  private static long roundUp(long offset, long alignment) {
    return Math.ceilDiv(offset, alignment) * alignment;
  }
}
