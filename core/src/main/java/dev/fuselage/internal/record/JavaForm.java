package dev.fuselage.internal.record;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.Complex;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.nio.LongBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How one Java value maps to a run of scalars. */
public sealed interface JavaForm {
  Object read(LongBuffer bits, Dictionary strings);

  void write(Object value, LongBuffer bits, Dictionary strings);

  /** The forms that take no others, in the order of their scalars. */
  default Stream<JavaForm> leaves() {
    return Stream.of(this);
  }

  default int scalarCount() {
    return leaves().mapToInt(leaf -> leaf instanceof OfTwo ? 2 : 1).sum();
  }

  /** A value that is one scalar. */
  sealed interface OfOne extends JavaForm {
    Object valueOf(long bits, Dictionary strings);

    long bitsOf(Object value, Dictionary strings);

    @Override
    default Object read(LongBuffer bits, Dictionary strings) {
      return valueOf(bits.get(), strings);
    }

    @Override
    default void write(Object value, LongBuffer bits, Dictionary strings) {
      bits.put(bitsOf(value, strings));
    }
  }

  /** A value that is two scalars. */
  sealed interface OfTwo extends JavaForm {
    Object valueOf(long first, long second);

    long firstOf(Object value);

    long secondOf(Object value);

    @Override
    default Object read(LongBuffer bits, Dictionary strings) {
      return valueOf(bits.get(), bits.get());
    }

    @Override
    default void write(Object value, LongBuffer bits, Dictionary strings) {
      bits.put(firstOf(value)).put(secondOf(value));
    }
  }

  /** A boxed primitive, whose own dtype is {@code java}. */
  record OfNumber(ScalarType java, ScalarType stored) implements OfOne {
    @Override
    public Object valueOf(long bits, Dictionary strings) {
      return switch (java) {
        case BOOL -> bits != 0;
        case I8 -> (byte) bits;
        case I16 -> (short) bits;
        case U16 -> (char) bits;
        case I32 -> (int) bits;
        case F32 -> (float) stored.toDouble(bits);
        case F64 -> stored.toDouble(bits);
        default -> bits;
      };
    }

    @Override
    public long bitsOf(Object value, Dictionary strings) {
      return switch (value) {
        case Boolean truth -> truth ? 1 : 0;
        case Character code -> stored.canonical(code);
        case Number number when stored.isFloat() -> stored.bitsOf(number.doubleValue());
        default -> stored.canonical(((Number) value).longValue());
      };
    }
  }

  /** A {@link Complex}, whose two parts are stored as {@code part}. */
  record OfComplex(ScalarType part) implements OfTwo {
    @Override
    public Object valueOf(long real, long imaginary) {
      return new Complex(part.toDouble(real), part.toDouble(imaginary));
    }

    @Override
    public long firstOf(Object value) {
      return part.bitsOf(((Complex) value).real());
    }

    @Override
    public long secondOf(Object value) {
      return part.bitsOf(((Complex) value).imag());
    }
  }

  /** An enum constant, stored as its ordinal. */
  record OfEnum(Class<?> type, List<?> constants, ScalarType stored) implements OfOne {
    @Override
    public Object valueOf(long ordinal, Dictionary strings) {
      if (ordinal < 0 || ordinal >= constants.size()) {
        throw new IllegalArgumentException(
            ordinal
                + " is no ordinal of enum "
                + type.getSimpleName()
                + ", which has "
                + constants.size()
                + " constants");
      }
      return constants.get((int) ordinal);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // the ordinal is the stored form, as in C
    public long bitsOf(Object value, Dictionary strings) {
      return stored.canonical(((Enum<?>) value).ordinal());
    }
  }

  /** A string, stored as its code. */
  record OfText() implements OfOne {
    @Override
    public Object valueOf(long code, Dictionary strings) {
      return strings.stringOf(code);
    }

    @Override
    public long bitsOf(Object value, Dictionary strings) {
      return strings.codeOf((String) value);
    }
  }

  /** A {@link LocalDate}, stored as its days from 1970. */
  record OfDate() implements OfOne {
    @Override
    public Object valueOf(long day, Dictionary strings) {
      return LocalDate.ofEpochDay(day);
    }

    @Override
    public long bitsOf(Object value, Dictionary strings) {
      return ((LocalDate) value).toEpochDay();
    }
  }

  /** An {@link Instant}, stored as a {@link ValueTypes#TIMESTAMP}. */
  record OfInstant() implements OfTwo {
    @Override
    public Object valueOf(long seconds, long nanos) {
      return Instant.ofEpochSecond(seconds, nanos);
    }

    @Override
    public long firstOf(Object value) {
      return ((Instant) value).getEpochSecond();
    }

    @Override
    @SuppressWarnings("JavaInstantGetSecondsGetNano") // the seconds are the first scalar
    public long secondOf(Object value) {
      return ((Instant) value).getNano();
    }
  }

  /** A {@link LocalDateTime}, stored as the instant that it would be in UTC. */
  record OfDateTime() implements OfTwo {
    @Override
    public Object valueOf(long seconds, long nanos) {
      return LocalDateTime.ofEpochSecond(seconds, (int) nanos, ZoneOffset.UTC);
    }

    @Override
    public long firstOf(Object value) {
      return ((LocalDateTime) value).toEpochSecond(ZoneOffset.UTC);
    }

    @Override
    @SuppressWarnings("JavaLocalDateTimeGetNano") // the seconds are the first scalar
    public long secondOf(Object value) {
      return ((LocalDateTime) value).getNano();
    }
  }

  /** One dimension of an array field; {@code place} names the field for messages. */
  record OfArray(Class<?> itemType, int length, JavaForm item, String place) implements JavaForm {
    @Override
    public Stream<JavaForm> leaves() {
      return IntStream.range(0, length).boxed().flatMap(_ -> item.leaves());
    }

    @Override
    public Object read(LongBuffer bits, Dictionary strings) {
      Object array = Array.newInstance(itemType, length);
      for (int i = 0; i < length; i++) {
        Array.set(array, i, item.read(bits, strings));
      }
      return array;
    }

    @Override
    public void write(Object value, LongBuffer bits, Dictionary strings) {
      requireLength(value);
      for (int i = 0; i < length; i++) {
        item.write(
            Objects.requireNonNull(Array.get(value, i), () -> "an item of " + place + " is null"),
            bits,
            strings);
      }
    }

    void requireLength(Object value) {
      if (Array.getLength(value) != length) {
        throw new IllegalArgumentException(
            place + " holds " + length + " items, not " + Array.getLength(value));
      }
    }
  }

  /** A record, stored as its fields in order. Its accessors may give something else. */
  record OfRecord(Constructor<?> constructor, List<Field> fields, List<JavaForm> components)
      implements JavaForm {
    @Override
    public Stream<JavaForm> leaves() {
      return components.stream().flatMap(JavaForm::leaves);
    }

    /**
     * Java can make a record only through its constructor, which may check or normalise the stored
     * values. One that changes its own results could never give back the record that was stored.
     */
    @Override
    public Object read(LongBuffer bits, Dictionary strings) {
      int start = bits.position();
      Object[] values = new Object[components.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = components.get(i).read(bits, strings);
      }
      Object record = construct(values);
      Object[] kept = valuesOf(record);
      int count = bits.position() - start;
      if (!Arrays.deepEquals(values, kept)
          && !bitsOf(record, count, strings).equals(bitsOf(construct(kept), count, strings))) {
        throw new IllegalArgumentException(
            "record "
                + constructor.getDeclaringClass().getSimpleName()
                + " cannot be read back, as its canonical constructor changes its components again"
                + " each time; do that in a static factory method");
      }
      return record;
    }

    @Override
    public void write(Object value, LongBuffer bits, Dictionary strings) {
      Object[] values = valuesOf(value);
      for (int i = 0; i < values.length; i++) {
        if (values[i] == null) {
          throw missing(value, i);
        }
        components.get(i).write(values[i], bits, strings);
      }
    }

    NullPointerException missing(Object record, int component) {
      return new NullPointerException(
          "component " + fields.get(component).getName() + " of " + record + " is null");
    }

    private LongBuffer bitsOf(Object record, int count, Dictionary strings) {
      LongBuffer bits = LongBuffer.allocate(count);
      write(record, bits, strings);
      return bits.flip();
    }

    private Object construct(Object[] values) {
      try {
        return constructor.newInstance(values);
      } catch (ReflectiveOperationException failure) {
        throw unwrapped(failure);
      }
    }

    private Object[] valuesOf(Object record) {
      Object[] values = new Object[fields.size()];
      try {
        for (int i = 0; i < values.length; i++) {
          values[i] = fields.get(i).get(record);
        }
      } catch (IllegalAccessException impossible) {
        throw new IllegalStateException("a record's fields were opened", impossible);
      }
      return values;
    }

    /** A record's own checks throw what they would anywhere else. */
    private static RuntimeException unwrapped(ReflectiveOperationException failure) {
      if (failure.getCause() instanceof Error error) {
        throw error;
      }
      return failure.getCause() instanceof RuntimeException own
          ? own
          : new IllegalStateException(failure);
    }
  }
}
