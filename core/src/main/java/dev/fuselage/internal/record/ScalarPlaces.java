package dev.fuselage.internal.record;

import static java.lang.invoke.MethodHandles.explicitCastArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodType.methodType;

import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * Where the scalars of an element are in a {@link Step}'s frame. Its {@link Dictionary} is at slot
 * {@code first}. After that come a start and a Java array for each scalar, or else one row of all
 * their bits.
 */
public record ScalarPlaces(int first, boolean isRow) {
  /** Puts the dictionary of these elements in its place. */
  public void prepare(Object[] frame, ElementCodec<?> codec) {
    frame[first] = codec.dictionary();
  }

  /** It holds an {@code int[]} of the index at which the step's elements start in the columns. */
  int startSlot() {
    return first + 1;
  }

  int columnSlot(int scalar) {
    return first + 2 + scalar;
  }

  /** The source of the dictionary. */
  MethodHandle dictionary() {
    return Handles.entry(first, Dictionary.class);
  }

  /** The source of a scalar's canonical bits. */
  MethodHandle source(int scalar, ScalarType type) {
    MethodHandle item =
        Handles.call(MethodHandles.arrayElementGetter(arrayOf(type)), placeOf(scalar, type));
    return isRow ? item : filterReturnValue(item, toBits(type));
  }

  /** The sink of those. */
  MethodHandle sink(int scalar, ScalarType type) {
    MethodHandle item = Handles.storeAt(arrayOf(type), placeOf(scalar, type));
    return isRow ? item : MethodHandles.filterArguments(item, 0, fromBits(type));
  }

  /** From the primitive that carries a type to its canonical bits. */
  static MethodHandle toBits(ScalarType type) {
    return switch (type) {
      case F64 -> jdk(Double.class, "doubleToRawLongBits", long.class, double.class);
      case F32 ->
          filterReturnValue(
              jdk(Float.class, "floatToRawIntBits", int.class, float.class),
              toBits(ScalarType.U32));
      case U8 -> jdk(Byte.class, "toUnsignedLong", long.class, byte.class);
      case U16, F16 -> jdk(Short.class, "toUnsignedLong", long.class, short.class);
      case U32 -> jdk(Integer.class, "toUnsignedLong", long.class, int.class);
      default -> cast(carrierOf(type), long.class);
    };
  }

  static MethodHandle fromBits(ScalarType type) {
    return switch (type) {
      case F64 -> jdk(Double.class, "longBitsToDouble", double.class, long.class);
      case F32 ->
          filterReturnValue(
              cast(long.class, int.class),
              jdk(Float.class, "intBitsToFloat", float.class, int.class));
      default -> cast(long.class, carrierOf(type));
    };
  }

  /** Java's cast between two primitives, in which a boolean is a bit. */
  static MethodHandle cast(Class<?> from, Class<?> to) {
    return explicitCastArguments(MethodHandles.identity(to), methodType(to, from));
  }

  static Class<?> carrierOf(ScalarType type) {
    return JavaArrays.allocate(type, 0).getClass().componentType();
  }

  private Class<?> arrayOf(ScalarType type) {
    return isRow ? long[].class : carrierOf(type).arrayType();
  }

  private List<MethodHandle> placeOf(int scalar, ScalarType type) {
    if (isRow) {
      return List.of(Handles.entry(first + 1, long[].class), constant(scalar));
    }
    MethodHandle start =
        Handles.call(
            MethodHandles.arrayElementGetter(int[].class),
            List.of(Handles.entry(startSlot(), int[].class), constant(0)));
    MethodHandle sum =
        Handles.find(
            MethodHandles.publicLookup(), Integer.class, "sum", int.class, int.class, int.class);
    return List.of(
        Handles.entry(columnSlot(scalar), arrayOf(type)),
        Handles.call(sum, List.of(start, Handles.INDEX)));
  }

  private static MethodHandle constant(int value) {
    return MethodHandles.dropArguments(MethodHandles.constant(int.class, value), 0, Handles.PLACE);
  }

  private static MethodHandle jdk(Class<?> box, String name, Class<?> result, Class<?> parameter) {
    return Handles.find(MethodHandles.publicLookup(), box, name, result, parameter);
  }
}
