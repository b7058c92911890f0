package dev.fuselage.internal.codec;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.io.ArrayCodec;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.Set;

/** One value, as an array with no axes. Unlike a plain operand, it keeps its own dtype. */
record ScalarCodec<T>(Class<T> type) implements ArrayCodec<T> {
  private static final Set<Class<?>> BOXES =
      Set.of(
          Boolean.class,
          Byte.class,
          Character.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          Complex.class);

  static boolean isBox(Class<?> type) {
    return BOXES.contains(type);
  }

  @Override
  public NdArray toArray(T value) {
    DType dtype = DType.of(type);
    Element element = DTypes.element(dtype);
    long[] bits = ElementCodec.of(type, dtype).encode(value);
    Buffer one = Allocator.allocate(element, 1);
    element.store(bits, one, 0);
    return ArrayHandle.owning(dtype, new long[0], one);
  }

  @Override
  public T fromArray(NdArray array) {
    Reads.offsetOfOnly(array); // refuses a larger array before anything is computed
    NdArray value = isBox(type) ? JavaNumbers.convert(array, DType.of(type), type) : array;
    ElementCodec<T> codec = ElementCodec.of(type, value.dtype());
    return codec.decode(Reads.allBits(value, Reads.offsetOfOnly(value)));
  }
}
