package dev.fuselage.internal.codec;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.loader.ClassCache;
import dev.fuselage.internal.loader.Loaders;
import dev.fuselage.io.ArrayCodec;
import dev.fuselage.type.Complex;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodType;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the codec of a type. */
public final class Codecs {
  /** Empty for a type that has no codec. */
  private static final ClassCache<Optional<Supplier<@Nullable ArrayCodec<?>>>> FOUND =
      new ClassCache<>(
          type ->
              search(type) instanceof ArrayCodec<?> codec
                  ? Optional.of(Loaders.<ArrayCodec<?>>hold(codec, type, List.of(codec.getClass())))
                  : Optional.empty());

  private Codecs() {}

  public static <T> ArrayCodec<T> of(Class<T> type) {
    ArrayCodec<?> codec = find(type);
    if (codec == null) {
      throw new DTypeException(
          "no ArrayCodec converts %s: it is not a primitive or nested array, a buffer, a segment or a scalar, and no provider takes it"
              .formatted(type.getTypeName()));
    }
    return narrowed(codec, type);
  }

  /** The array of a value that only a codec can convert; any other value as it is. */
  public static Object decoded(Object value) {
    if (value instanceof NdArray
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof Complex
        || value.getClass().isArray()) {
      return value;
    }
    ArrayCodec<?> codec = find(value.getClass());
    return codec == null ? value : toArray(codec, value);
  }

  private static <T> NdArray toArray(ArrayCodec<T> codec, Object value) {
    return codec.toArray(codec.type().cast(value));
  }

  private static @Nullable ArrayCodec<?> find(Class<?> type) {
    while (FOUND.get(type).orElse(null) instanceof Supplier<@Nullable ArrayCodec<?>> held) {
      if (held.get() instanceof ArrayCodec<?> codec) {
        return codec;
      }
      FOUND.remove(type); // it was an application's, and has been collected
    }
    if (!Collection.class.isAssignableFrom(type)) {
      FOUND.remove(type); // another thread's class loader may have one
    }
    return null;
  }

  private static @Nullable ArrayCodec<?> search(Class<?> type) {
    if (MemorySegment.class.isAssignableFrom(type)) {
      return new SegmentCodec();
    }
    if (java.nio.Buffer.class.isAssignableFrom(type)) {
      return BufferCodec.of(type);
    }
    if (type.isArray()) {
      return JavaArrayCodec.leaf(type).isPrimitive() ? new JavaArrayCodec<>(type) : null;
    }
    if (ScalarCodec.isBox(boxed(type))) {
      return new ScalarCodec<>(boxed(type));
    }
    ArrayCodec<?> codec = provided(type);
    return codec == null && (type.isRecord() || type.isEnum()) ? new ScalarCodec<>(type) : codec;
  }

  /** Looks through the caller's class loader and the type's own, which differ in a server. */
  private static @Nullable ArrayCodec<?> provided(Class<?> type) {
    Set<@Nullable ClassLoader> loaders = new LinkedHashSet<>();
    loaders.add(Thread.currentThread().getContextClassLoader());
    loaders.add((type.getClassLoader() == null ? Codecs.class : type).getClassLoader());
    ArrayCodec<?> nearest = null;
    for (ClassLoader loader : loaders) {
      for (ArrayCodec<?> codec : ServiceLoader.load(ArrayCodec.class, loader)) {
        if (codec.type().isAssignableFrom(type)
            && (nearest == null || !codec.type().isAssignableFrom(nearest.type()))) {
          nearest = codec;
        }
      }
    }
    return nearest;
  }

  @SuppressWarnings("unchecked") // the codec's type is T or, for a primitive, its box
  private static <T> ArrayCodec<T> narrowed(ArrayCodec<?> codec, Class<T> type) {
    return codec.type() == boxed(type) ? (ArrayCodec<T>) codec : new Narrowed<>(codec, type);
  }

  @SuppressWarnings("unchecked") // int.class is a Class<Integer>
  private static <T> Class<T> boxed(Class<T> type) {
    return (Class<T>) MethodType.methodType(type).wrap().returnType();
  }

  /** The codec of a supertype, which decides from the array what subtype to make. */
  private record Narrowed<T>(ArrayCodec<?> general, Class<T> type) implements ArrayCodec<T> {
    @Override
    public NdArray toArray(T value) {
      return Codecs.toArray(general, value);
    }

    @Override
    public T fromArray(NdArray array) {
      Object value = general.fromArray(array);
      if (!type.isInstance(value)) {
        throw new DTypeException(
            "%s converts to a %s, not a %s"
                .formatted(array, value.getClass().getTypeName(), type.getTypeName()));
      }
      return type.cast(value);
    }
  }
}
