package dev.fuselage.internal.record;

import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's classes that an element may be or hold, besides the boxes. Every value of them fits.
 */
public final class ValueTypes {
  /** The seconds from 1970, and the nanoseconds within the second. */
  public static final StructType TIMESTAMP =
      StructType.builder()
          .name("Timestamp")
          .field("seconds", DType.INT64)
          .field("nanos", DType.INT32)
          .build();

  private ValueTypes() {}

  /** How a class is stored, or null if it is not one of these. */
  public static @Nullable DType dtypeOf(Class<?> type) {
    if (type == String.class) {
      return DType.INT32;
    }
    if (type == LocalDate.class) {
      return DType.INT64;
    }
    return type == Instant.class || type == LocalDateTime.class ? TIMESTAMP : null;
  }

  /** The scalars of a date or a time. */
  public static long[] bitsOf(Object time) {
    return ElementCodec.of(time.getClass()).encodeAny(time);
  }

  /** The form of one of these classes, or null if it is another or the dtype is not its own. */
  static @Nullable JavaForm formOf(Class<?> type, DType dtype) {
    if (dtypeOf(type) == TIMESTAMP && dtype instanceof StructType struct) {
      boolean suits =
          struct.names().equals(TIMESTAMP.names()) && struct.packed().equals(TIMESTAMP.packed());
      return !suits
          ? null
          : type == Instant.class ? new JavaForm.OfInstant() : new JavaForm.OfDateTime();
    }
    if (dtypeOf(type) != dtype) {
      return null;
    }
    return type == String.class ? new JavaForm.OfText() : new JavaForm.OfDate();
  }
}
