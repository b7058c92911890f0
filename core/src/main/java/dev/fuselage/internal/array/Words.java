package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Moves wide structs as rows of words. A kernel has an operand for each scalar of an element, which
 * suits a few. An array of wider structs is an array of numbers with one more axis, so that its
 * kernels do not grow with the struct.
 *
 * <p>Rows leave out the array's axes of extent 1, which makes room for theirs at any rank.
 */
public final class Words {
  /** A struct of more scalars than this is wide. */
  private static final int MOST_NARROW = 64;

  private static final Map<DType, Words> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

  private final ScalarType type;
  private final long count;

  /** A row with every bit of every field set; null if there is no padding. */
  private final @Nullable Buffer fieldBits;

  private Words(Element element) {
    boolean padded = element.hasPadding();
    ScalarType carrier = element.carrier();
    // Fields that all have one type can then be read where they lie.
    boolean alike = element.fields().stream().allMatch(field -> field.type().carrier() == carrier);
    this.type = alike && !padded ? carrier : widestDividing(element.byteSize());
    this.count = element.byteSize() / type.byteSize();
    this.fieldBits = padded ? fieldBitsOf(element) : null;
  }

  public static boolean isWide(DType dtype) {
    return dtype instanceof StructType && DTypes.element(dtype).fields().size() > MOST_NARROW;
  }

  /** The words of a wide struct. */
  public static Words of(DType dtype) {
    return KNOWN.computeIfAbsent(dtype, _ -> new Words(DTypes.element(dtype)));
  }

  /** The widest integer whose size divides {@code bytes}. */
  public static ScalarType widestDividing(long bytes) {
    return switch ((int) Long.lowestOneBit(bytes | Long.BYTES)) {
      case Byte.BYTES -> ScalarType.I8;
      case Short.BYTES -> ScalarType.I16;
      case Integer.BYTES -> ScalarType.I32;
      default -> ScalarType.I64;
    };
  }

  /** A row of {@code length} places, {@code step} bytes apart, from each place of a layout. */
  public static Layout rows(Layout layout, long length, long step) {
    Layout outer =
        layout.size() == 0
            ? Layout.dense(new long[] {0}, 0)
            : layout.permute(
                IntStream.range(0, layout.rank())
                    .filter(axis -> layout.extent(axis) > 1)
                    .toArray());
    long[] shape = Arrays.copyOf(outer.shape(), outer.rank() + 1);
    long[] strides = Arrays.copyOf(outer.strides(), shape.length);
    shape[outer.rank()] = length;
    strides[outer.rank()] = step;
    return new Layout(shape, strides, outer.offset());
  }

  /** A view with one element for each row of an array of {@code shape}, to which it broadcasts. */
  public static ArrayHandle column(NdArray array, long[] shape) {
    ArrayHandle handle = ArrayHandle.of(array);
    return handle.view(rows(handle.layout().broadcastTo(shape), 1, 0));
  }

  /** The C-ordered array whose elements are the rows of a new array. */
  public static ArrayHandle join(NdArray rows, DType dtype, long[] shape) {
    return ArrayHandle.of(rows).view(dtype, Layout.dense(shape.clone(), dtype.byteSize()));
  }

  /** A lazy array of wide structs, in which every element has these bits in its scalars. */
  public static ArrayHandle constant(DType dtype, long[] bits, long[] shape) {
    Shapes.check(shape, dtype.byteSize());
    Words words = of(dtype);
    if (Arrays.stream(bits).allMatch(scalar -> scalar == 0)) {
      long[] rows = words.rows(Layout.dense(shape, 1)).shape();
      return join(Forms.constant(DTypes.of(words.type), 0, rows), dtype, shape);
    }
    Element element = DTypes.element(dtype);
    Buffer one = Allocator.allocate(element, 1);
    element.store(bits, one, 0);
    ArrayHandle scalar = ArrayHandle.owning(dtype, new long[0], one);
    return words.copy(scalar.view(scalar.layout().broadcastTo(shape)));
  }

  /** The rows of the structs, broadcast to {@code shape}. They share the array's memory. */
  public ArrayHandle view(NdArray structs, long[] shape) {
    ArrayHandle handle = ArrayHandle.of(structs);
    return handle.view(DTypes.of(type), rows(handle.layout().broadcastTo(shape)));
  }

  public ArrayHandle view(NdArray structs) {
    return view(structs, structs.shape());
  }

  /** The offsets of the words of the structs at these offsets, all in bytes. */
  public NdArray offsets(NdArray ofStructs) {
    return column(ofStructs, ofStructs.shape()).add(Forms.positions(count).mul(type.byteSize()));
  }

  /** The rows with zeros for their padding, which may hold the fields of another view. */
  public NdArray withoutPadding(NdArray rows) {
    return fieldBits == null ? rows : withPaddingOf(Forms.constant(DTypes.of(type), 0), rows);
  }

  public boolean hasPadding() {
    return fieldBits != null;
  }

  /** The fields of {@code rows}, with the padding of {@code old} between them. */
  public NdArray withPaddingOf(NdArray old, NdArray rows) {
    if (fieldBits == null) {
      return rows;
    }
    ScalarFunction merge =
        ScalarFunction.of(
            List.of(type, type, type),
            (_, x) -> List.of(x.get(0).xor(x.get(0).xor(x.get(1)).and(x.get(2)))));
    NdArray mask = ArrayHandle.owning(DTypes.of(type), new long[] {count}, fieldBits);
    return Forms.map(DTypes.of(type), merge, List.of(old, rows, mask));
  }

  /** A new lazy array of the same structs. */
  public ArrayHandle copy(NdArray structs) {
    ScalarFunction identity = ScalarFunction.identity(List.of(type));
    return join(
        Forms.map(DTypes.of(type), identity, List.of(withoutPadding(view(structs)))),
        structs.dtype(),
        structs.shape());
  }

  /** As {@link Forms#filter}, but the selection is counted at once. */
  ArrayHandle filter(NdArray structs, NdArray mask, long[] shape) {
    NdArray kept = Forms.filter(withoutPadding(view(structs, shape)), column(mask, shape));
    return join(kept, structs.dtype(), new long[] {kept.size() / count});
  }

  /** As {@link Forms#assemble}. */
  ArrayHandle assemble(DType dtype, long[] shape, List<Forms.Part> parts) {
    Layout whole = Layout.dense(shape, dtype.byteSize());
    List<Forms.Part> ofWords = new ArrayList<>();
    for (Forms.Part part : parts) {
      Layout place = part.place().apply(whole);
      ofWords.add(
          new Forms.Part(_ -> rows(place), withoutPadding(view(part.values(), place.shape()))));
    }
    return join(Forms.assemble(DTypes.of(type), rows(whole).shape(), ofWords), dtype, shape);
  }

  /** One word. */
  Element element() {
    return Element.of(type);
  }

  private Layout rows(Layout layout) {
    return rows(layout, count, type.byteSize());
  }

  private static Buffer fieldBitsOf(Element element) {
    Buffer row =
        Buffer.ofArray(new long[Math.toIntExact(Math.ceilDiv(element.byteSize(), Long.BYTES))]);
    for (Element.Field field : element.fields()) {
      row.set(widestDividing(field.type().byteSize()), field.offset(), -1);
    }
    return row;
  }
}
