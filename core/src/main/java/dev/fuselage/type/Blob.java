package dev.fuselage.type;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Wraps;
import dev.fuselage.internal.blob.BlobFormat;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.record.ElementCodec;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * A value of a {@link BlobType}, read and written in place. A member or an item is again a blob,
 * over part of the same memory. The caller locks where several threads write.
 *
 * {@snippet :
 * record Stats(int samples, double mean) {}
 * Blob stats = BlobType.of(Stats.class).allocate(Arena.ofAuto());
 * stats.member("mean").set(2.5);
 * assert stats.get(Stats.class).equals(new Stats(0, 2.5));
 * }
 */
public final class Blob {
  private final BlobType type;
  private final MemorySegment memory;

  Blob(BlobType type, MemorySegment memory) {
    this.type = type;
    this.memory = memory;
  }

  /** Its type. */
  public BlobType type() {
    return type;
  }

  /** Its bytes, and no others. */
  public MemorySegment memory() {
    return memory;
  }

  /** Its size. */
  public long byteSize() {
    return memory.byteSize();
  }

  /**
   * A member of a composite, or a field of a struct. An array field is seen through {@link
   * #asNdArray}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Blob member(String name) {
    if (type instanceof BlobType.Composite composite) {
      long start = 0;
      int index = composite.indexOf(name);
      for (BlobType.Member before : composite.members().subList(0, index)) {
        start += BlobFormat.measure(before.type(), memory, start);
      }
      BlobType member = composite.members().get(index).type();
      return new Blob(member, memory.asSlice(start, BlobFormat.measure(member, memory, start)));
    }
    if (!(dtype() instanceof StructType struct)) {
      throw new IllegalArgumentException("a blob of " + dtype() + " has no member '" + name + "'");
    }
    StructType.Field field = struct.field(name);
    if (!field.shape().isEmpty()) {
      throw new IllegalArgumentException(
          "field '" + name + "' has the shape " + field.shape() + ": use asNdArray().field(name)");
    }
    return new Blob(BlobType.of(field.dtype()), memory.asSlice(field.offset(), field.byteSize()));
  }

  /** A member of a composite that is an array. */
  public BlobArray array(String name) {
    return member(name).asArray();
  }

  /**
   * The items of this blob.
   *
   * @throws DTypeException if it is no array
   */
  public BlobArray asArray() {
    if (type instanceof BlobType.Array array) {
      return new BlobArray(array, memory);
    }
    throw new DTypeException("the blob is no array, but " + type);
  }

  /** A plain blob as a 0-d array over the same memory. */
  public NdArray asNdArray() {
    return view(memory, dtype());
  }

  /**
   * The value of a plain blob: a record, a box, an enum constant or a {@link Complex}.
   *
   * @throws DTypeException if the class cannot hold it
   */
  public <T> T get(Class<T> javaClass) {
    Buffer bytes = Buffer.ofSegment(memory);
    long[] bits =
        DTypes.element(dtype()).fields().stream()
            .mapToLong(scalar -> bytes.get(scalar.type(), scalar.offset()))
            .toArray();
    return ElementCodec.of(javaClass, dtype()).decode(bits);
  }

  /**
   * Writes a plain blob, from a value of a class that {@link #get} could give.
   *
   * @throws DTypeException if the class does not suit
   */
  public void set(Object value) {
    long[] bits = ElementCodec.bitsOf(value, dtype());
    Buffer bytes = Buffer.ofSegment(memory);
    List<Element.Field> scalars = DTypes.element(dtype()).fields();
    for (int i = 0; i < bits.length; i++) {
      bytes.set(scalars.get(i).type(), scalars.get(i).offset(), bits[i]);
    }
  }

  /** A copy in new memory. */
  public Blob copy(Arena arena) {
    return new Blob(type, arena.allocate(byteSize(), Long.BYTES).copyFrom(memory));
  }

  @Override
  public String toString() {
    return "Blob(" + type + ", " + byteSize() + " bytes)";
  }

  static NdArray view(MemorySegment bytes, DType dtype, long... shape) {
    ArrayHandle whole = Wraps.segment(bytes);
    return whole.view(
        dtype, Layout.dense(shape, dtype.byteSize()).shifted(whole.layout().offset()));
  }

  private DType dtype() {
    if (type instanceof BlobType.Plain plain) {
      return plain.dtype();
    }
    throw new DTypeException("the blob is no number or struct, but " + type);
  }
}
