package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.random.RandomArrays;
import dev.fuselage.internal.record.ValueTypes;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The way to a value outside a lambda, which is followed anew at each call of an operation. */
sealed interface Source {
  /** The values that lifting meets, each read once. Calls take a {@link Route} instead. */
  final class Reader {
    private final Object[] roots;
    private final Map<Source, Optional<Object>> known = new HashMap<>();

    Reader(Object[] roots) {
      this.roots = roots;
    }

    @Nullable Object read(Source source) {
      Optional<Object> value = known.get(source);
      if (value == null) {
        Source origin = source.origin();
        value =
            Optional.ofNullable(source.follow(origin == null ? roots : read(origin, Object.class)));
        known.put(source, value);
      }
      return value.orElse(null);
    }

    <T> T read(Source source, Class<T> type) {
      return type.cast(requireNonNull(read(source)));
    }
  }

  /** The source of the value that this one is found from, if there is one. */
  default @Nullable Source origin() {
    return null;
  }

  /** The value, given that of the {@link #origin}, or the array of roots if there is none. */
  @Nullable Object follow(Object from);

  /** Whether every call finds the same value. */
  default boolean isConstant() {
    return false;
  }

  /** Root 0 is the lambda, and the others are its arguments. */
  record Root(int index) implements Source {
    @Override
    public Object follow(Object roots) {
      return ((Object[]) roots)[index];
    }
  }

  record Fixed(Object value) implements Source {
    @Override
    public Object follow(Object roots) {
      return value;
    }

    @Override
    public boolean isConstant() {
      return true;
    }
  }

  /** A field, of no origin if it is static. */
  record InField(@Nullable Source origin, Field field, boolean isConstant) implements Source {
    @Override
    public @Nullable Object follow(Object owner) {
      try {
        return field.get(origin == null ? null : owner);
      } catch (IllegalAccessException impossible) {
        throw new IllegalStateException(
            "a field was opened when the lambda was lifted", impossible);
      }
    }
  }

  /** A number or a table that depends on the labels of a call. */
  record OfText(Source origin, TextQuery.Kind kind) implements Source {
    @Override
    public Object follow(Object subject) {
      return new TextQuery(kind, subject);
    }
  }

  /** The array of all that a lambda captured. */
  record Closure(Source origin, LambdaClass type) implements Source {
    @Override
    public Object follow(Object lambda) {
      return type.capturesOf(lambda);
    }
  }

  /**
   * Something that follows from another value; {@code index} says which, where there are several.
   */
  record Derived(Source origin, Step step, int index) implements Source {
    @Override
    public @Nullable Object follow(Object from) {
      return switch (step) {
        case ORDINAL -> ((Enum<?>) from).ordinal();
        case ELEMENT -> index < Array.getLength(from) ? ((Object[]) from)[index] : null;
        case TIME_SCALAR ->
            index == 0 ? (Object) ValueTypes.bitsOf(from)[0] : (int) ValueTypes.bitsOf(from)[1];
        case LENGTH -> Array.getLength(from);
        case AS_ARRAY -> Surroundings.asArray(from);
        case EXTENT -> ArrayHandle.of((NdArray) from).layout().extent(index);
        case STRIDE -> ArrayHandle.of((NdArray) from).layout().stride(index);
        case KEY_WORD ->
            index == 0
                ? RandomArrays.of((RandomKey) from).key0()
                : RandomArrays.of((RandomKey) from).key1();
      };
    }
  }

  enum Step {
    ORDINAL,
    /** Of an array of objects. */
    ELEMENT,
    /** Of a date or a time, as an array stores it. */
    TIME_SCALAR,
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
