package dev.fuselage.type;

import dev.fuselage.error.DTypeException;
import java.lang.foreign.AddressLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Translates between dtypes and the layouts of the foreign memory API. */
final class ForeignLayouts {
  private ForeignLayouts() {}

  static MemoryLayout ofNumber(DType dtype) {
    if (dtype.isComplex()) {
      return item(dtype, dtype.alignment());
    }
    if (dtype == DType.BOOL) {
      return ValueLayout.JAVA_BOOLEAN;
    }
    return switch ((int) dtype.byteSize()) {
      case 1 -> ValueLayout.JAVA_BYTE;
      case 2 -> dtype == DType.UINT16 ? ValueLayout.JAVA_CHAR : ValueLayout.JAVA_SHORT;
      case 4 -> dtype.isFloat() ? ValueLayout.JAVA_FLOAT : ValueLayout.JAVA_INT;
      default -> dtype.isFloat() ? ValueLayout.JAVA_DOUBLE : ValueLayout.JAVA_LONG;
    };
  }

  static StructLayout ofStruct(StructType struct) {
    return ofStruct(struct, struct.alignment());
  }

  /** No member may ask for more alignment than the outermost struct has. */
  private static StructLayout ofStruct(StructType struct, long mostAlignment) {
    long alignment = Math.min(struct.alignment(), mostAlignment);
    List<MemoryLayout> members = new ArrayList<>();
    long end = 0;
    for (StructType.Field field : struct.inMemoryOrder()) {
      pad(members, field.offset() - end);
      MemoryLayout member = item(field.dtype(), alignment);
      for (long extent : field.shape().reversed()) {
        member = MemoryLayout.sequenceLayout(extent, member);
      }
      members.add(member.withName(field.name()));
      end = field.end();
    }
    pad(members, struct.byteSize() - end);
    StructLayout layout =
        MemoryLayout.structLayout(members.toArray(MemoryLayout[]::new))
            .withByteAlignment(alignment);
    return struct.isNamed() ? layout.withName(struct.name()) : layout;
  }

  private static MemoryLayout item(DType dtype, long mostAlignment) {
    if (dtype instanceof StructType nested) {
      return ofStruct(nested, mostAlignment);
    }
    MemoryLayout part =
        ofNumber(dtype.realType()).withByteAlignment(Math.min(dtype.alignment(), mostAlignment));
    return dtype.isComplex()
        ? MemoryLayout.structLayout(part.withName("real"), part.withName("imag"))
        : part;
  }

  private static void pad(List<MemoryLayout> members, long bytes) {
    if (bytes > 0) {
      members.add(MemoryLayout.paddingLayout(bytes));
    }
  }

  static StructType toStruct(StructLayout layout) {
    StructType struct = toStruct(layout, 0);
    return layout.name().map(struct::withName).orElse(struct);
  }

  private static StructType toStruct(StructLayout layout, int depth) {
    if (depth > StructType.MAX_DEPTH) {
      throw new IllegalArgumentException("structs nest at most " + StructType.MAX_DEPTH + " deep");
    }
    List<StructType.Field> fields = new ArrayList<>();
    long offset = 0;
    for (MemoryLayout member : layout.memberLayouts()) {
      if (!(member instanceof PaddingLayout)) {
        fields.add(toField(member, offset, depth));
      }
      offset += member.byteSize();
    }
    long alignment = layout.byteAlignment();
    boolean natural =
        layout.byteSize() % alignment == 0
            && fields.stream()
                .allMatch(
                    field ->
                        field.dtype().alignment() <= alignment
                            && field.offset() % field.dtype().alignment() == 0);
    return new StructType(
        fields,
        layout.byteSize(),
        new StructType.Traits(null, natural ? alignment : 1, false, Map.of()));
  }

  private static StructType.Field toField(MemoryLayout member, long offset, int depth) {
    String name =
        member
            .name()
            .orElseThrow(
                () ->
                    new DTypeException(
                        "the member " + member + " at offset " + offset + " needs a name"));
    List<Long> shape = new ArrayList<>();
    MemoryLayout item = member;
    while (item instanceof SequenceLayout sequence) {
      shape.add(sequence.elementCount());
      item = sequence.elementLayout();
    }
    DType dtype =
        switch (item) {
          case ValueLayout value
              when value.byteSize() > 1 && value.order() != ByteOrder.nativeOrder() ->
              throw new DTypeException(
                  "member '"
                      + name
                      + "' is "
                      + value.order()
                      + ", but arrays are in native byte order");
          case AddressLayout address -> DType.named("u" + address.byteSize());
          case ValueLayout value -> DType.of(value.carrier());
          case StructLayout nested -> complexOr(toStruct(nested, depth + 1));
          default -> throw new DTypeException("member '" + name + "' has no dtype: " + item);
        };
    return new StructType.Field(name, dtype, shape, offset);
  }

  private static DType complexOr(StructType struct) {
    for (DType complex : List.of(DType.COMPLEX64, DType.COMPLEX128)) {
      if (struct.equals(
          StructType.builder()
              .field("real", complex.realType())
              .field("imag", complex.realType())
              .build())) {
        return complex;
      }
    }
    return struct;
  }
}
