package dev.fuselage.type;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.blob.BlobFormat;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.List;

/**
 * The type of a flat, pointer-free value whose size is known only at run time. The same bytes serve
 * Java, through a {@link Blob}, and C or a GPU, through {@link CDeclarations}.
 *
 * {@snippet :
 * record Point(float x, float y) {}
 * BlobType polygon = BlobType.composite("Polygon",
 *     BlobType.of(DType.INT32).as("colour"),
 *     BlobType.array(BlobType.of(Point.class)).as("corners"));
 *
 * Blob triangle = polygon.allocate(Arena.ofAuto(), 3);
 * triangle.array("corners").add().set(new Point(1, 2));
 * assert triangle.byteSize() == 4 + 8 + 3 * 8;
 * assert polygon.wrap(triangle.memory()).array("corners").count() == 1;
 * }
 *
 * <p>The format has no padding and no alignment, and is in native byte order:
 *
 * <ul>
 *   <li>a {@link Plain} blob is a packed struct;
 *   <li>an {@link Array} is an int32 capacity, an int32 count, and {@code capacity} items of one
 *       size;
 *   <li>a {@link Composite} is its members, one after another.
 * </ul>
 */
public sealed interface BlobType {
  /** The blob of one number, or of one struct, which is packed. */
  static Plain of(DType dtype) {
    return new Plain(dtype);
  }

  /** The blob of one record, or of any other class that has a {@link DType#of dtype}. */
  static Plain of(Class<?> type) {
    return new Plain(DType.of(type));
  }

  /** An array whose first {@code count} items are in use. */
  static Array array(BlobType item) {
    return new Array(item, false);
  }

  /**
   * An array whose items can be taken and freed in any order. Each starts with an int32 index,
   * which is -1 while it is free, and {@code count} is how many are taken.
   */
  static Array slots(BlobType item) {
    return new Array(item, true);
  }

  /** Members that follow one another; {@link #as} names them. The name is for C. */
  static Composite composite(String name, Member... members) {
    return new Composite(name, List.of(members));
  }

  /** This type as a member of a composite. */
  default Member as(String name) {
    return new Member(name, this);
  }

  /**
   * The size of a blob of this type.
   *
   * @param capacities one for each array in the type, in the order of declaration, outer before
   *     inner
   */
  default long byteSize(int... capacities) {
    return BlobFormat.byteSize(this, capacities);
  }

  /**
   * A new blob with these {@link #byteSize capacities}, whose numbers are 0 and whose arrays are
   * empty.
   */
  default Blob allocate(Arena arena, int... capacities) {
    return initialize(arena.allocate(byteSize(capacities), Long.BYTES), capacities);
  }

  /**
   * As {@link #allocate}, at the start of {@code memory}.
   *
   * @throws IllegalArgumentException if it does not fit
   */
  default Blob initialize(MemorySegment memory, int... capacities) {
    return new Blob(this, BlobFormat.initialize(this, memory, capacities));
  }

  /**
   * The blob that starts {@code memory}, in place, after a check of every array in it.
   *
   * @throws IllegalArgumentException if a capacity or a count does not fit, or items differ in size
   */
  default Blob wrap(MemorySegment memory) {
    return new Blob(this, BlobFormat.checked(this, memory));
  }

  /** A blob of one number or one struct. */
  record Plain(DType dtype) implements BlobType {
    /** Packs a struct. */
    public Plain {
      if (dtype instanceof StructType struct) {
        dtype = struct.packed();
      }
    }

    /**
     * Its packed struct. A number or a vector is the one field, {@code value}, of such a struct.
     */
    public StructType struct() {
      if (dtype instanceof StructType struct && !struct.isVector()) {
        return struct;
      }
      return StructType.builder()
          .name("packed_" + dtype.name())
          .field("value", dtype)
          .packed()
          .build();
    }
  }

  /** A capacity, a count, and items of one size; see {@link #array} and {@link #slots}. */
  record Array(BlobType item, boolean hasSlots) implements BlobType {
    /** Checks that the item of a slot starts with an int32. */
    public Array {
      if (hasSlots && !startsWithIndex(item)) {
        throw new DTypeException(
            "the item of a slot must start with an int32 index, unlike " + item);
      }
    }

    private static boolean startsWithIndex(BlobType type) {
      return switch (type) {
        case Plain plain ->
            DTypes.element(plain.dtype()).fields().getFirst().type() == ScalarType.I32;
        case Array _ -> false;
        case Composite composite -> startsWithIndex(composite.members().getFirst().type());
      };
    }
  }

  /** Named blobs, one after another. */
  record Composite(String name, List<Member> members) implements BlobType {
    /** Checks that there are members, and that their names differ. */
    public Composite {
      members = List.copyOf(members);
      List<String> names = members.stream().map(Member::name).toList();
      if (names.isEmpty() || new HashSet<>(names).size() < names.size()) {
        throw new IllegalArgumentException(
            "composite '" + name + "' needs members with distinct names, not " + names);
      }
    }

    /** The names of the members, in order. */
    public List<String> names() {
      return members.stream().map(Member::name).toList();
    }

    int indexOf(String member) {
      int index = names().indexOf(member);
      if (index < 0) {
        throw new IllegalArgumentException(
            "no member of name '" + member + "' in " + name + "; the members are " + names());
      }
      return index;
    }
  }

  /** A part of a composite. */
  record Member(String name, BlobType type) {}
}
