package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.random.RandomArrays;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The way to a value outside a lambda, which is followed anew at each call of an operation. */
sealed interface Source {
  /**
   * The values at one call. Root 0 is the lambda, and the others are arguments that are not
   * elements.
   */
  final class Reader {
    private final List<?> roots;
    private final Map<Source, Optional<Object>> known = new HashMap<>();

    Reader(List<?> roots) {
      this.roots = roots;
    }

    @Nullable Object read(Source source) {
      Optional<Object> value = known.get(source);
      if (value == null) {
        value = Optional.ofNullable(source.follow(this));
        known.put(source, value);
      }
      return value.orElse(null);
    }

    /** Makes later reads follow their sources again, if any of them went through a field. */
    void forgetFields() {
      if (known.keySet().stream().anyMatch(InField.class::isInstance)) {
        known.clear();
      }
    }

    <T> T read(Source source, Class<T> type) {
      return type.cast(requireNonNull(read(source)));
    }
  }

  @Nullable Object follow(Reader reader);

  /** Whether every call finds the same value. */
  default boolean isConstant() {
    return false;
  }

  record Root(int index) implements Source {
    @Override
    public Object follow(Reader reader) {
      return reader.roots.get(index);
    }
  }

  record Fixed(Object value) implements Source {
    @Override
    public Object follow(Reader reader) {
      return value;
    }

    @Override
    public boolean isConstant() {
      return true;
    }
  }

  /** A field, of no owner if it is static. */
  record InField(@Nullable Source owner, Field field, boolean isConstant) implements Source {
    @Override
    public @Nullable Object follow(Reader reader) {
      try {
        return field.get(owner == null ? null : reader.read(owner));
      } catch (IllegalAccessException impossible) {
        throw new IllegalStateException(
            "a field was opened when the lambda was lifted", impossible);
      }
    }
  }

  /**
   * Something that follows from another value; {@code index} says which, where there are several.
   */
  record Derived(Source origin, Step step, int index) implements Source {
    @Override
    public @Nullable Object follow(Reader reader) {
      Object from = reader.read(origin, Object.class);
      return switch (step) {
        case SERIALIZED -> SerializedLambdas.of(from);
        case CAPTURED -> ((SerializedLambda) from).getCapturedArg(index);
        case ORDINAL -> ((Enum<?>) from).ordinal();
        case ELEMENT -> index < Array.getLength(from) ? Array.get(from, index) : null;
        case LENGTH -> Array.getLength(from);
        case AS_ARRAY -> Surroundings.asArray(from);
        case EXTENT -> ((NdArray) from).shape(index);
        case STRIDE -> ArrayHandle.of((NdArray) from).layout().stride(index);
        case KEY_WORD ->
            index == 0
                ? RandomArrays.of((RandomKey) from).key0()
                : RandomArrays.of((RandomKey) from).key1();
      };
    }
  }

  enum Step {
    SERIALIZED,
    CAPTURED,
    ORDINAL,
    ELEMENT,
    LENGTH,
    AS_ARRAY,
    EXTENT,
    STRIDE,
    KEY_WORD
  }

  default Source then(Step step, int index) {
    return new Derived(this, step, index);
  }
}
