package dev.fuselage.internal.record;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.Complex;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** How one Java value maps to a run of scalars. */
public sealed interface JavaForm {
  Object read(LongBuffer bits);

  void write(Object value, LongBuffer bits);

  /** A boxed primitive, whose own dtype is {@code java}. */
  record OfNumber(ScalarType java, ScalarType stored) implements JavaForm {
    @Override
    public Object read(LongBuffer bits) {
      long value = bits.get();
      return switch (java) {
        case BOOL -> value != 0;
        case I8 -> (byte) value;
        case I16 -> (short) value;
        case U16 -> (char) value;
        case I32 -> (int) value;
        case F32 -> (float) stored.toDouble(value);
        case F64 -> stored.toDouble(value);
        default -> value;
      };
    }

    @Override
    public void write(Object value, LongBuffer bits) {
      bits.put(
          switch (value) {
            case Boolean truth -> truth ? 1 : 0;
            case Character code -> stored.canonical(code);
            case Number number when stored.isFloat() -> stored.bitsOf(number.doubleValue());
            default -> stored.canonical(((Number) value).longValue());
          });
    }
  }

  /** A {@link Complex}, whose two parts are stored as {@code part}. */
  record OfComplex(ScalarType part) implements JavaForm {
    @Override
    public Object read(LongBuffer bits) {
      return new Complex(part.toDouble(bits.get()), part.toDouble(bits.get()));
    }

    @Override
    public void write(Object value, LongBuffer bits) {
      Complex number = (Complex) value;
      bits.put(part.bitsOf(number.real())).put(part.bitsOf(number.imag()));
    }
  }

  /** An enum constant, stored as its ordinal. */
  record OfEnum(Class<?> type, List<?> constants, ScalarType stored) implements JavaForm {
    @Override
    public Object read(LongBuffer bits) {
      long ordinal = bits.get();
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
    public void write(Object value, LongBuffer bits) {
      bits.put(stored.canonical(((Enum<?>) value).ordinal()));
    }
  }

  /** One dimension of an array field; {@code place} names the field for messages. */
  record OfArray(Class<?> itemType, int length, JavaForm item, String place) implements JavaForm {
    @Override
    public Object read(LongBuffer bits) {
      Object array = Array.newInstance(itemType, length);
      for (int i = 0; i < length; i++) {
        Array.set(array, i, item.read(bits));
      }
      return array;
    }

    @Override
    public void write(Object value, LongBuffer bits) {
      if (Array.getLength(value) != length) {
        throw new IllegalArgumentException(
            place + " holds " + length + " items, not " + Array.getLength(value));
      }
      for (int i = 0; i < length; i++) {
        item.write(
            Objects.requireNonNull(Array.get(value, i), () -> "an item of " + place + " is null"),
            bits);
      }
    }
  }

  /** A record, stored as its fields in order. Its accessors may give something else. */
  record OfRecord(Constructor<?> constructor, List<Field> fields, List<JavaForm> components)
      implements JavaForm {
    /**
     * Java can make a record only through its constructor, which may check or normalise the stored
     * values. One that changes its own results could never give back the record that was stored.
     */
    @Override
    public Object read(LongBuffer bits) {
      int start = bits.position();
      Object[] values = new Object[components.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = components.get(i).read(bits);
      }
      Object record = construct(values);
      Object[] kept = valuesOf(record);
      int count = bits.position() - start;
      if (!Arrays.deepEquals(values, kept)
          && !bitsOf(record, count).equals(bitsOf(construct(kept), count))) {
        throw new IllegalArgumentException(
            "record "
                + constructor.getDeclaringClass().getSimpleName()
                + " cannot be read back, as its canonical constructor changes its components again"
                + " each time; do that in a static factory method");
      }
      return record;
    }

    @Override
    public void write(Object value, LongBuffer bits) {
      Object[] values = valuesOf(value);
      for (int i = 0; i < values.length; i++) {
        if (values[i] == null) {
          throw new NullPointerException(
              "component " + fields.get(i).getName() + " of " + value + " is null");
        }
        components.get(i).write(values[i], bits);
      }
    }

    private LongBuffer bitsOf(Object record, int count) {
      LongBuffer bits = LongBuffer.allocate(count);
      write(record, bits);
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
