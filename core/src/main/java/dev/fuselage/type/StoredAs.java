package dev.fuselage.type;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Stores a record component in a dtype that Java has no type for: an unsigned integer, float16 or
 * complex64. A value that does not fit wraps or is rounded, as in a cast.
 *
 * {@snippet :
 * record Pixel(@StoredAs("uint8") int grey, @StoredAs("float16") float depth) {}
 * assert StructType.of(Pixel.class).field("grey").dtype() == DType.UINT8;
 * }
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface StoredAs {
  /** A name that {@link DType#named} knows. */
  String value();
}
