package dev.fuselage.internal.codec;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.Unwraps;
import dev.fuselage.internal.array.Wraps;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.Headroom;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.io.ArrayCodec;
import dev.fuselage.type.DType;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;

/** Primitive arrays, which are shared, and nested ones, whose rows lie apart and are copied. */
record JavaArrayCodec<T>(Class<T> type) implements ArrayCodec<T> {

  /** The type of the innermost elements. */
  static Class<?> leaf(Class<?> type) {
    return type.isArray() ? leaf(type.componentType()) : type;
  }

  @Override
  public NdArray toArray(T value) {
    return rank(type) == 1 ? Wraps.array(value) : Nd.array(value, dtype());
  }

  @Override
  public T fromArray(NdArray array) {
    int rank = rank(type);
    if (rank > 1 && rank != array.ndim()) {
      throw new IllegalArgumentException(
          "an array of shape %s does not convert to %s"
              .formatted(Shapes.format(array.shape()), type.getSimpleName()));
    }
    NdArray values = JavaNumbers.convert(array, dtype(), type);
    long[] shape = rank == 1 ? new long[] {array.size()} : array.shape();
    if (Arrays.stream(shape).anyMatch(extent -> extent > JavaArrays.MAX_LENGTH)) {
      throw new IllegalArgumentException("a Java array cannot hold shape " + Shapes.format(shape));
    }
    if (rank == 1 && type.isInstance(Unwraps.array(values))) {
      return type.cast(Objects.requireNonNull(Unwraps.array(values)));
    }
    long bytes = values.size() * dtype().byteSize();
    Allocator.checkLimit(bytes);
    int[] lengths = Arrays.stream(shape).mapToInt(Math::toIntExact).toArray();
    Object result =
        Headroom.making(
            "a " + type.getSimpleName(), bytes, () -> Array.newInstance(leaf(type), lengths));
    if (rank == 1) {
      Reads.copy(values, Buffer.ofArray(result), 0);
    } else if (values.size() > 0) {
      Buffer all = Allocator.allocate(DTypes.element(dtype()), values.size());
      Reads.copy(values, all, 0);
      fillRows(result, all, 0);
      Allocator.release(all);
    }
    return type.cast(result);
  }

  /** Gives the offset after the elements that it took. */
  private static long fillRows(Object nested, Buffer elements, long offset) {
    if (nested instanceof Object[] rows) {
      long next = offset;
      for (Object row : rows) {
        next = fillRows(row, elements, next);
      }
      return next;
    }
    Buffer row = Buffer.ofArray(nested);
    Copies.bytes(elements, offset, row, 0, row.byteSize());
    return offset + row.byteSize();
  }

  private DType dtype() {
    return DType.of(leaf(type));
  }

  private static int rank(Class<?> type) {
    return type.isArray() ? 1 + rank(type.componentType()) : 0;
  }
}
